"""The English that the free-text rules know: function words, other spellings, and opposites."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(text: str) -> dict[str, str]:
    """From "meter=metre,m liter=litre" to each spelling's first name."""
    rows = (row.split("=") for row in text.split())
    return {spelling: name for name, spellings in rows for spelling in spellings.split(",")}


NEGATIONS = _set("not no never neither nor none cannot without non")
FUNCTION_WORDS = _set(
    "a an the of in on at to for by with from as into onto and or but if then than that this these those it its is are "
    "was were be been being am do does did done has have had having will would shall should can could may might must "
    "he she they him her them his their we you your our i me my who whom whose which what when where why how there "
    "here also such so very just some any each about approximately around roughly approx circa s via within during "
    "through upon while because due both all other etc"
)
LINKING_WORDS = _set(
    "called named known termed titled entitled nicknamed dubbed referred located situated found played plays portrayed "
    "portrays voiced voices sang sings sung wrote written writes performed recorded directed composed created invented "
    "discovered founded won wins became becomes currently originally primarily mainly commonly typically usually "
    "generally actually specifically namely now today answer means stands refers comes came represents uses used "
    "correct final result simply"
)
"""Words that stand next to a name in a sentence without becoming part of it."""
CREDITS = (
    _set("play played playing portray portrayed voice voiced actor actress"),
    _set("sing sang sung singer vocal performed recorded"),
    _set("write wrote written writer author composed"),
)
"""Ways to say what someone did in a work, as `Passage` spells words."""
ALTERING_WORDS = _set(
    "non anti pseudo quasi semi former ex fake false reverse inverse "
    "negative minus half north south east west northern "
    "southern eastern western new upper lower great little vice deputy jr junior free like"
)
"""Words that make a name or a term into another one."""
TITLES = _set(
    "mr mrs ms dr sir dame lord lady president king queen prince princess emperor pope general captain senator judge "
    "justice maestro professor actor actress singer author writer director producer composer artist band rapper "
    "minister jr sr obe mbe"
)
GENERIC_WORDS = TITLES | _set(
    "river lake mount mountain sea ocean island city town county state "
    "region area metropolitan country national united republic "
    "battle war treaty act law theory principle effect system process method type kind form group team club company "
    "inc limited corporation university college school season episode series film movie book show year day time "
    "people person part number disambiguation new name"
)
"""Words that many different answers share."""

SPELLINGS = _table(
    "meter=metre centimeter=cm,centimetre kilometer=km,kilometre millimeter=mm,millimetre nanometer=nm,nanometre "
    "kilogram=kg milligram=mg liter=litre milliliter=ml,millilitre foot=feet,ft pound=lb,lbs percent=%,pct "
    "degree=° avenue=ave mount=mt saint=st limited=ltd corporation=corp bc=bce ad=ce versus=vs television=tv "
    "center=centre color=colour gray=grey theater=theatre defense=defence labor=labour fiber=fibre sulfur=sulphur "
    "sulfuric=sulphuric sulfate=sulphate aluminum=aluminium hemoglobin=haemoglobin esophagus=oesophagus "
    "tooth=teeth man=men woman=women child=children mouse=mice leaf=leaves nucleus=nuclei bacterium=bacteria "
    "mitochondrion=mitochondria fungus=fungi alpha=α beta=β gamma=γ delta=δ epsilon=ε theta=θ lambda=λ mu=μ pi=π "
    "sigma=σ omega=ω not=¬ forall=∀ exists=∃ implies=⊃,⇒,rightarrow,→ and=& increase=↑ decrease=↓ "
    "1=once 2=twice proved=proven disproved=disproven"
)
_NUMERALS = "II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX"
ROMAN = {numeral: str(value) for value, numeral in enumerate(_NUMERALS.split(), 2) if len(numeral) > 1}

_SCALES = (
    "increase increasing increased rise rising rose risen raise raised "
    "grow grew growing growth higher high more greater "
    "larger bigger up upward gain improve improved improving expand expanded exceed above stronger faster longer"
    " | decrease decreasing decreased fall falling fell fallen drop dropped decline declined declining reduce reduced "
    "reduction lower low less fewer smaller down downward loss shrink shrank shrunk worsen worsened deteriorated below "
    "weaker slower shorter | unchanged constant same stable",
    "positive plus positively | negative minus negatively",
    "north northern | south southern",
    "east eastern | west western",
    "left | right",
    "maximum highest largest | minimum lowest smallest",
    "before earlier | after later",
    "true | false",
    "oxidation oxidized oxidizing | reduction reduced reducing",
    "acidic | basic alkaline | neutral",
    "cis | trans",
    "singlet | doublet | triplet | quartet | quintet | sextet | septet",
    "ortho | meta | para",
    "anterior | posterior",
    "dominant | recessive",
    "primary | secondary | tertiary",
    "activate activation stimulate stimulation | inhibit inhibition suppress repression",
    "attract attraction attractive | repel repulsion repulsive",
    "absorb absorption absorbed | emit emission emitted released",
    "clockwise | counterclockwise anticlockwise",
    "parallel | perpendicular antiparallel",
    "debit | credit",
    "favorable favourable | unfavorable unfavourable adverse",
    "overapplied overstated | underapplied understated",
    "asset | liability",
    "profit surplus inflow | loss deficit outflow",
    "buy | sell",
    "male | female",
)
SIDES: dict[str, list[tuple[int, int]]] = {}
"""For a word, each scale that it lies on and its side of that scale. Two sides of one scale exclude each other."""
for _scale, _sides in enumerate(_SCALES):
    for _side, _words in enumerate(_sides.split("|")):
        for _word in _words.split():
            SIDES.setdefault(_word, []).append((_scale, _side))

_RELATED = (
    "us usa america american | uk britain british england english kingdom "
    "| spain spanish | france french | germany german "
    "| netherlands holland dutch | greece greek | china chinese | italy italian | ireland irish | scotland scottish "
    "| wales welsh | denmark danish | sweden swedish | switzerland swiss | poland polish | norway norwegian "
    "| portugal portuguese | finland finnish | turkey turkish | ussr soviet | 1 single | 2 double pair "
    "| 3 thrice triple | under beneath underneath | film movie | begin start began | end finish | buy purchase "
    "| revenue sale turnover | earning income | sun solar | moon lunar | kidney renal | liver hepatic | heart cardiac "
    "| lung pulmonary | brain cerebral | skin dermal | eye ocular | water aqueous | heat thermal | death die died"
)
RELATED = {word: group.split() for group in _RELATED.split("|") for word in group.split()}
"""Words that often stand for each other. They raise the estimate, and never make a rule sure."""

_FIRST_NAMES = (
    "william bill billy liam | robert bob bobby bert | richard dick rick ricky | james jim jimmy jamie | john jack jon "
    "| edward ed eddie ted teddy ned | theodore ted teddy | margaret maggie meg peggy | elizabeth liz beth betty lisa "
    "| catherine katherine kathleen kathryn kate katie kathy cathy | anthony tony | thomas tom tommy | joseph joe joey "
    "| michael mike mick mickey | andrew andy drew | charles chuck | henry harry hank | nicholas nick | jacob jake "
    "| lawrence laurence larry | stephen steven steve | gerald jerry | albert alfred al | rebecca becky | eugene gene "
    "| david dave davy | matthew matt | douglas doug | ronald ron ronnie | daniel dan danny | peter pete"
)
_NICKNAMES = {
    name: frozenset(at for at, group in enumerate(_FIRST_NAMES.split("|")) if name in group.split())
    for name in _FIRST_NAMES.replace("|", " ").split()
}
"""For a first name, the groups of names that it may stand for."""

NEGATING_PREFIXES = ("un", "in", "im", "ir", "il", "non", "anti", "dis", "de", "a", "an")
CONTRASTING_PREFIXES = _set(
    "hyper hypo endo exo ecto epi sub super supra inter intra extra homo hetero micro macro mono di tri tetra poly pre "
    "post over under up down in ex af ef ab ad ana cata para dia ferro pro eu iso cyclo"
)
CHEMICAL_ENDINGS = _set("ane ene yne anol anal anone ol al one ate ite ide ine ase ose yl amine amide oate ium")


def are_forms_of_one_name(one: str, other: str) -> bool:
    return not _NICKNAMES.get(one, frozenset()).isdisjoint(_NICKNAMES.get(other, ()))

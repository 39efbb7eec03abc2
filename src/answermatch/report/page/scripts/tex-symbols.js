// What each LaTeX command stands for.

const pairs = (text) => new Map(text.trim().split(/\s+/).map((pair) => pair.split("=")));
const names = (text) => new Set(text.trim().split(/\s+/));

const LETTERS = pairs(`
  alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ lambda=λ mu=μ
  nu=ν xi=ξ pi=π rho=ρ varrho=ϱ sigma=σ tau=τ upsilon=υ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω ell=ℓ hbar=ℏ partial=∂`);

const UPRIGHT = pairs(`
  Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω infty=∞ nabla=∇ emptyset=∅
  varnothing=∅ aleph=ℵ Re=ℜ Im=ℑ angle=∠ triangle=△ square=□ Box=□ blacksquare=■ degree=° checkmark=✓ AA=Å top=⊤
  ldots=… dots=… dotsc=… dotsb=⋯ dotsm=⋯ cdots=⋯ vdots=⋮ ddots=⋱ %=% $=$ #=# &=& _=_ pounds=£ euro=€ backslash=\\`);

const OPERATORS = pairs(`
  times=× cdot=⋅ div=÷ pm=± mp=∓ ast=∗ star=⋆ circ=∘ bullet=∙ oplus=⊕ otimes=⊗ odot=⊙ dagger=† prime=′ colon=:
  le=≤ leq=≤ leqslant=⩽ ge=≥ geq=≥ geqslant=⩾ lt=< gt=> ne=≠ neq=≠ ll=≪ gg=≫ approx=≈ sim=∼ simeq=≃ cong=≅ equiv=≡
  propto=∝ perp=⊥ bot=⊥ parallel=∥ mid=∣ nmid=∤ in=∈ notin=∉ ni=∋ subset=⊂ subseteq=⊆ subsetneq=⊊ supset=⊃
  supseteq=⊇ cup=∪ cap=∩ setminus=∖ land=∧ wedge=∧ lor=∨ vee=∨ neg=¬ lnot=¬ forall=∀ exists=∃ vdash=⊢ models=⊨
  therefore=∴ because=∵ to=→ rightarrow=→ longrightarrow=⟶ leftarrow=← gets=← leftrightarrow=↔ mapsto=↦ uparrow=↑
  downarrow=↓ Rightarrow=⇒ Leftarrow=⇐ Leftrightarrow=⇔ Longrightarrow=⟹ Longleftrightarrow=⟺ implies=⟹ iff=⟺
  rightleftharpoons=⇌ int=∫ iint=∬ iiint=∭ oint=∮`);

const BIG_OPERATORS = pairs("sum=∑ prod=∏ bigcup=⋃ bigcap=⋂ bigoplus=⨁ lim=lim max=max min=min sup=sup inf=inf");

const FENCES = pairs(`
  {={ }=} lbrace={ rbrace=} lbrack=[ rbrack=] langle=⟨ rangle=⟩ lfloor=⌊ rfloor=⌋ lceil=⌈ rceil=⌉ vert=| lvert=|
  rvert=| |=‖ Vert=‖ lVert=‖ rVert=‖`);

const ACCENTS = pairs(`
  hat=^ widehat=^ bar=¯ vec=→ overrightarrow=→ overleftrightarrow=↔ tilde=~ widetilde=~ dot=˙ ddot=¨ overbrace=⏞`);

const SPACES = new Map([...pairs(",=0.17em :=0.22em ;=0.28em quad=1em qquad=2em"), [" ", "0.28em"], ["\n", "0.28em"]]);

// Commands that only change how their argument looks, each with a class in math.css.
const STYLES = pairs(`
  boxed=boxed fbox=boxed overline=overline underline=underline cancel=cancel mathbf=bold boldsymbol=bold bm=bold
  mathrm=upright mathsf=upright mathtt=upright mathit=plain mathop=plain`);

// The first capital of each alphabet, and the letters that Unicode keeps elsewhere.
const SCRIPT = [0x1d49c, pairs("B=ℬ E=ℰ F=ℱ H=ℋ I=ℐ L=ℒ M=ℳ R=ℛ")];
const ALPHABETS = new Map([
  ["mathbb", [0x1d538, pairs("C=ℂ H=ℍ N=ℕ P=ℙ Q=ℚ R=ℝ Z=ℤ")]],
  ["mathcal", SCRIPT],
  ["mathscr", SCRIPT],
]);

const MATRIX_FENCES = new Map([...pairs("pmatrix=() bmatrix=[] Bmatrix={} vmatrix=|| Vmatrix=‖‖ cases={")]);

const FUNCTIONS = names(`
  sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp det dim ker gcd lcm deg arg Pr`);
const TEXT_COMMANDS = names("text textbf textit textrm textnormal texttt mbox hbox");
const IGNORED = names(`
  ! displaystyle textstyle scriptstyle limits nolimits nonumber hline rm bf it
  big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle`);

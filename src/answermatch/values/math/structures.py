"""Whether two parsed answers say the same: named values, lists, tuples, matrices, regions and relations."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from answermatch.values.finding import (
    GRANTED,
    PARTLY,
    REQUEST_CHARS,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    best,
    different,
    misshapen,
    same,
    unsure,
    worst,
)
from answermatch.values.math import shapes
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import SCALAR_OPS, Node, divide, minus, number_node, substitute, variables, walk
from answermatch.values.math.regions import NotARegionError, RegionReader, is_clearly_region
from answermatch.values.math.relations import ascending, compare_two_sided, solve_linear
from answermatch.values.math.scalars import compare_scalars, real_value
from answermatch.values.math.solutions import as_tuples, one_by_one
from answermatch.values.math.writing import written

_IDENTICAL = same("the formulas are equal")
_OTHER_SHAPE = misshapen("the answer is a different kind of object")
_IN_WORDS = unsure(UNKNOWN, "words", "one side is words")
_EMPTY = Node("set")
_ZERO = number_node(0)
_SORTED = r"\bsort|arrange|(?:ascending|descending|increasing|decreasing|that|this) order|respectively"
_ASKS_FOR_A_SET = r"\b(?:all|solve|solutions?|roots?|zeros|eigenvalues|values|set|which|factors)\b"
_ASKS_IN_TURN = r"\b(?:first|next) \w+ terms\b|\bvalues of \$?([a-z])\S{0,6}(?:,| and) \$?(?:\1\(|(?!\1)[a-z](?![a-z]))"
_LISTED = re.compile(r"(?<![\d.])-?\d++(?:, ?-?\d++){2,}+")
_ASKS_FOR_A_PAIR = r"<find>(?: \w+){0,3}? (?:point|coordinates|vertex|cent(?:er|re)|vector|pair)\b"
_UP_TO_SCALE = r"(?<!unit )(?:(?:normal|direction|eigen) ?vector|direction ratios|a basis|[法方]向向?量)"
_BOUND_IS_ASKED = r"\b(?:m(?:in|ax)im\w+|least|most|smallest|largest|greatest|best|bound)\b|最[大小]"
_NUMBERED = re.compile(r"([a-z])_\d(?: \1_\d)+")
_EXTREME = re.compile(r"(?<![a-z])m(?:ax|in)(?=imum|$)")
_AXES, _UNIT_VECTORS = frozenset("xyz"), frozenset("jk")


def _may_spell_out(formula: Node, entries: tuple[Node, ...]) -> bool:
    """Whether a formula may be a vector of so many entries, written with i, j and k."""
    return len(entries) <= 3 and formula.op in SCALAR_OPS and not _UNIT_VECTORS.isdisjoint(variables(formula))


def _plain_names(names: Iterable[str]) -> list[str]:
    """P* solves for P, and f_max is the maximum where there is only one."""
    own = [name.removesuffix("^*") for name in names]
    extremes = [found[0] if (found := _EXTREME.search(name)) else name for name in own]
    return extremes if len(set(extremes)) == len(own) else own


class Comparer:
    """One comparison of an answer with a reference, on one budget."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.budget = Budget()

    def compare(self, answer: Node, reference: Node) -> Finding:
        self.budget.spend(2)
        if answer == reference:
            return _IDENTICAL
        if answer.op in SCALAR_OPS and reference.op in SCALAR_OPS and answer.number and reference.number:
            return compare_scalars(answer, reference, self.terms, self.budget)
        answer, reference = (_EMPTY if n.name == "empty" else shapes.distribute(n) for n in (answer, reference))
        bare = [n.args[0] if n.op == "unit" and n.args[0].op not in SCALAR_OPS else n for n in (answer, reference)]
        if bare != [answer, reference]:
            return self.compare(*bare).at_most(GRANTED, "other_words", "equal but for the words after one side")
        if is_clearly_region(answer) or is_clearly_region(reference):
            if bound := self.as_bound(answer, reference):
                return bound
            try:
                return self.regions(answer, reference)
            except NotARegionError:
                pass
        if solutions := as_tuples(answer, reference, self.terms.question):
            finding = self.in_any_order(*solutions)
            if finding.level or max(map(len, solutions)) > 1:
                return finding
            if {answer.op, reference.op} == {"relation", "brackets"}:  # its names may have put it in another order
                return self.in_order(*solutions)
        if answer.op in ("relation", "labelled") or reference.op in ("relation", "labelled"):
            return self.statements(answer, reference)
        return self.values(answer, reference)

    def values(self, answer: Node, reference: Node) -> Finding:
        ops = {answer.op, reference.op}
        if "words" in ops:
            return _IN_WORDS
        if ops <= SCALAR_OPS:
            return compare_scalars(answer, reference, self.terms, self.budget)
        if {answer, reference} == {_EMPTY, _ZERO} and self.terms.asks("<amount>|number of"):
            return unsure(
                GRANTED, "none_as_zero", "the question asks how many there are, and one side says that there are none"
            )
        if ops == {"ratio"}:
            given, wanted = ([divide(term, node.args[0]) for term in node.args] for node in (answer, reference))
            return self.in_order(given, wanted)
        if ops in ({"piece"}, {"quantified"}):
            is_alike = answer.name == reference.name
            return self.in_order(answer.args, reference.args) if is_alike else different("the quantifiers differ")
        if ops == {"matrix"} and len(answer.args) == len(reference.args):
            return worst(*(self.in_order(a.args, r.args) for a, r in zip(answer.args, reference.args, strict=True)))
        given_entries, wanted_entries = shapes.entries(answer), shapes.entries(reference)
        if given_entries and wanted_entries:
            finding = self.in_order(given_entries, wanted_entries)
            pairs = {answer.name, reference.name}
            if ops == {"brackets"} and len(answer.args) == len(pairs) == 2 and pairs != {"()", "⟨⟩"}:
                if pairs == {"()", "[]"} and self.is_no_interval(answer):
                    return finding.at_most(GRANTED, "brackets_as_list", "the same pair, in other brackets")
                return self.other_ends(finding)
            if not finding.level and self.terms.asks(_UP_TO_SCALE) and self.are_parallel(given_entries, wanted_entries):
                return unsure(GRANTED, "parallel", "one vector is a multiple of the other")
            return (
                finding.at_most(PARTLY, "transposed", "one vector is a row and the other a column")
                if ops == {"matrix"}
                else finding
            )
        if ops == {"and", "list"}:  # a comma between conditions may say either
            finding = self.in_any_order(answer.args, reference.args)
            return finding.at_most(GRANTED, "other_words", 'equal if the comma stands for "and"')
        if ops & {"list", "set"}:
            return self.collections(answer, reference)
        if given_entries and _may_spell_out(reference, given_entries):
            return self.compare(shapes.along_axes(given_entries), reference)
        if wanted_entries and _may_spell_out(answer, wanted_entries):
            return self.compare(answer, shapes.along_axes(wanted_entries))
        point, other = (given_entries, reference) if given_entries else (wanted_entries, answer)
        if point and len(point) == 2 and _ZERO in point and self.terms.asks("intercept"):
            finding = self.compare(point[point[0] == _ZERO], other)
            return finding.at_most(GRANTED, "named_points", "equal if an intercept may be a point or a number")
        if ops <= SCALAR_OPS | {"brackets", "matrix", "ratio"}:
            return _OTHER_SHAPE
        if len(ops) == 1 and answer.op in ("and", "union", "intersection", "cases"):
            return best(
                self.in_any_order(answer.args, reference.args),
                unsure(UNKNOWN, "not_compared", "the sets could not be compared"),
            )
        return unsure(UNKNOWN, "not_compared", "the sets could not be compared")

    def is_no_interval(self, pair: Node) -> bool:
        """Its ends do not rise, or the question asks for something else."""
        rise = None if variables(pair) else real_value(minus(*pair.args[::-1]), self.budget)
        return (rise is not None and rise <= 0) or self.terms.asks(_ASKS_FOR_A_PAIR)

    def are_parallel(self, given: Sequence[Node], wanted: Sequence[Node]) -> bool:
        if len(given) != len(wanted) or set(given) == {_ZERO} or not {n.op for n in (*given, *wanted)} <= SCALAR_OPS:
            return False
        return all(
            self.compare(Node("product", (given[i], wanted[j])), Node("product", (given[j], wanted[i]))).level == SAME
            for i, j in combinations(range(len(given)), 2)
        )

    def in_order(self, given: Sequence[Node], wanted: Sequence[Node]) -> Finding:
        if len(given) != len(wanted):
            return misshapen(f"the number of parts is {len(given)} in the answer and {len(wanted)} in the reference")
        finding = _IDENTICAL
        for one, other in zip(given, wanted, strict=True):
            finding = worst(finding, self.compare(one, other))
            if not finding.level:
                if one.op in SCALAR_OPS and other.op in SCALAR_OPS:
                    return different(f"the answer has {written(one)} where the reference has {written(other)}")
                break
        return finding

    def in_any_order(self, given: Sequence[Node], wanted: Sequence[Node]) -> Finding:
        if len(given) != len(wanted):
            return self.in_order(given, wanted)
        unused, unmatched = list(given), []
        for item in wanted:
            if item in unused:
                unused.remove(item)
            else:
                unmatched.append(item)
        finding = same("the same members")
        for item in unmatched:
            closest, at = _OTHER_SHAPE, 0
            for index, candidate in enumerate(unused):
                found = self.compare(candidate, item)
                if (candidate.op == "set") != (item.op == "set"):
                    found = found.at_most(UNKNOWN, "other_layout", "a set stands against its own member")
                if found.level > closest.level:
                    closest, at = found, index
                if closest.level == SAME:
                    break
            if not closest.level:
                return different(f"the answer lacks {written(item)}")
            finding = worst(finding, closest)
            del unused[at]
        return finding

    def collections(self, answer: Node, reference: Node) -> Finding:
        given, wanted = (one_by_one(shapes.items_of(node)) for node in (answer, reference))
        # "1, 2" and "x = 1, y = 2" may stand for the tuple (1, 2).
        for listed, other in ((answer, reference), (reference, answer)):
            if listed.op == "list" and (tupled := shapes.entries(other)) and len(tupled) == len(listed.args):
                pair = (listed.args, tupled) if listed is answer else (tupled, listed.args)
                finding = self.in_order(*pair)
                if other.name == "[]" and other is answer and finding.level < SAME:
                    return self.in_any_order(*pair).at_most(
                        GRANTED, "brackets_as_list", "the same members, if the brackets are a mere list"
                    )
                return finding
        named = [dict(filter(None, map(shapes.split_name, items))) for items in (given, wanted)]
        named = [dict(zip(_plain_names(each), each.values(), strict=True)) for each in named]
        if len(given) == len(wanted) == len(named[1]) > 1 and named[0].keys() == named[1].keys() and "" not in named[1]:
            given, wanted = (tuple(each[name][-1] for name in named[1]) for each in named)
            finding = self.in_order(given, wanted)
            if finding.level or not self.are_own_numbers(named[1]):
                return finding
            return self.in_any_order(given, wanted).at_most(GRANTED, "numbered_roots", "the roots, numbered otherwise")
        finding = self.in_any_order(given, wanted)
        ours, theirs = ([item.name for item in items if item.op == "labelled"] for items in (given, wanted))
        if ours != theirs and sorted(ours) == sorted(theirs) and self.in_order(given, wanted).level >= finding.level:
            return finding.at_most(UNKNOWN, "names_exchanged", "the same members, but their names are exchanged")
        is_ordered = finding.level and len(given) > 1 and self.order_matters(answer, reference)
        if is_ordered and self.in_order(given, wanted).level < finding.level:
            reason = "the same members, but in another order"
            doubt = "other_sequence" if self.is_a_sequence(reference) else "other_order"
            return different(reason) if self.terms.asks(_SORTED) else finding.at_most(PARTLY, doubt, reason)
        if not finding.level and len(given) != len(wanted):
            distinct = list(dict.fromkeys(given)), list(dict.fromkeys(wanted))
            if len(distinct[0]) == len(distinct[1]):
                finding = self.in_any_order(*distinct)
                if "set" not in (answer.op, reference.op):
                    return finding.at_most(PARTLY, "repeats_differ", "the same members, but not as many times each")
        is_beside_others = not finding.level and min(len(given), len(wanted)) == 1 < max(
            len(each.keys() - {""}) for each in named
        )
        if is_beside_others and any(self.compare(*pair).level >= GRANTED for pair in product(given, wanted)):
            doubt = "extra_part" if len(wanted) == 1 else "part_missing"
            return unsure(PARTLY, doubt, "the value is one of several that the other side names")
        if not finding.level and any(item.op == "words" for item in (*given, *wanted)):
            return unsure(UNKNOWN, "words", "part of the list is words")
        return finding

    def are_own_numbers(self, names: Iterable[str]) -> bool:
        """Whether the x_1 and x_2 of an answer only count the values of the question's x."""
        found = _NUMBERED.fullmatch(" ".join(names))
        return bool(found and self.terms.question and not self.terms.asks(rf"{found[1]} ?(?:_|[₁1]\b)"))

    def order_matters(self, answer: Node, reference: Node) -> bool:
        if "set" in (answer.op, reference.op) or not all(map(shapes.split_name, reference.args)):
            return False  # nor have the equations of several curves an order
        names = [{(shapes.split_name(item) or ("",))[0] for item in node.args} for node in (answer, reference)]
        names = [own - {""} for own in names]  # the 2 of "x = 1, 2" is another x
        if names[0] == names[1] and len(names[0]) > 1:
            return False
        is_named = any(len(own) == len(answer.args) and not self.are_own_numbers(sorted(own)) for own in names)
        is_asked = self.terms.wants_order and (self.terms.asks(r"\border") or not self.terms.asks("all possible"))
        return is_named or is_asked or self.terms.may_want_order or self.is_a_sequence(reference)

    def is_a_sequence(self, listed: Node) -> bool:
        """Whoever lists a set sorts it, so "3, 5, 2" is none. Nor is "0, 1, 1", or the question's own list again."""
        if self.terms.asks(_ASKS_IN_TURN) and not self.terms.wants_all:
            return True
        numbers = [item.number.value for item in listed.args if item.number]
        is_unsorted = len(numbers) == len(listed.args) and sorted(numbers) not in (numbers, numbers[::-1])
        are_flags = len(numbers) > 2 and set(numbers) == {0, 1}
        lists = (_LISTED.findall(self.terms.question[-REQUEST_CHARS:])) if len(numbers) > 2 else ()
        is_given = any(sorted(map(int, each.split(","))) == sorted(numbers) for each in lists)
        is_hinted = (is_unsorted and bool(self.terms.question)) or are_flags or is_given or self.terms.wants_several
        return is_hinted and not self.terms.asks(_ASKS_FOR_A_SET)

    def as_bound(self, answer: Node, reference: Node) -> Finding | None:
        """ "n ≥ 7" gives the least n, and "3^20 > 2^30" says which is larger."""
        relation, value = (answer, reference) if answer.op == "relation" else (reference, answer)
        if relation.op != "relation" or relation.name not in ("<", ">", "≤", "≥") or value.op not in SCALAR_OPS:
            return None
        is_extreme = relation.name in "≤≥" and self.terms.asks(_BOUND_IS_ASKED) and not self.terms.asks("range|values")
        if variables(relation) and not is_extreme:
            return None
        finding = best(*(self.compare(side, value) for side in relation.args))
        reason = "the value is one side of the inequality"
        return finding.at_most(GRANTED if is_extreme else PARTLY, "bound", reason) if finding.level >= GRANTED else None

    def regions(self, answer: Node, reference: Node) -> Finding:
        readers = RegionReader(self.budget), RegionReader(self.budget)
        given, wanted = readers[0].whole(answer), readers[1].whole(reference)
        if max(len(reader.subjects) for reader in readers) > 1:
            raise NotARegionError
        if len(given) != len(wanted):
            return different("the sets differ")
        ends = [pair for pieces in zip(given, wanted, strict=True) for pair in zip(*pieces, strict=True)]
        finding = self.in_order([one.node for one, _ in ends], [other.node for _, other in ends])
        if finding.level and any(one.side != other.side for one, other in ends):
            return self.other_ends(finding)
        if len(readers[0].subjects | readers[1].subjects) > 1:
            if not finding.level and any(variables(end.node) for pair in ends for end in pair):
                raise NotARegionError
            return finding.at_most(PARTLY, "other_variable", "the same set, but for another variable")
        return same("the same set of numbers") if finding.level == SAME else finding

    def other_ends(self, finding: Finding) -> Finding:
        """Textbooks differ on whether an interval of increase, concavity or confidence includes its ends."""
        reason = "an end is open on one side and closed on the other"
        is_convention = self.terms.asks(
            "monoton|(?:in|de)creasing|intervals? of (?:in|de)crease|concave|confidence|单调"
        )
        return finding.at_most(GRANTED, "open_end", reason) if is_convention else different(reason)

    def statements(self, answer: Node, reference: Node) -> Finding:
        answer, reference = (
            node.args[0] if node.op == "labelled" and not shapes.split_name(node.args[0]) else node
            for node in (answer, reference)
        )
        own = shapes.on_the_same_subject(answer, reference)
        if own and (finding := self.compare(own, reference)).level >= GRANTED:
            return finding.at_most(GRANTED, "last_part", "the part on the reference's subject matches, among others")
        given_names, wanted_names = shapes.parameters(answer), shapes.parameters(reference)
        if given_names != wanted_names and len(given_names) == len(wanted_names):
            renamed = zip(given_names, wanted_names, strict=True)
            answer = substitute(answer, {old: Node("variable", name=new) for old, new in renamed})
        given, wanted = shapes.split_name(answer), shapes.split_name(reference)
        both_relations = answer.op == reference.op == "relation"
        if given and wanted:
            finding = self.named(answer, given, wanted)
            if finding.level and both_relations and self.differ_on_the_way(answer, reference):
                return unsure(UNKNOWN, "other_step", "the chains end alike, but differ on the way")
            if finding.level < GRANTED and both_relations and given[0] != wanted[0] and variables(wanted[1][-1]):
                return best(finding, self.relations(answer, reference))
            return finding
        if both_relations:
            return self.relations(answer, reference)
        if given and reference.op == "relation":
            return self.against_equation(given[1][-1], reference, in_reference=True)
        if wanted and answer.op == "relation":
            return self.against_equation(wanted[1][-1], answer, in_reference=False)
        return unsure(UNKNOWN, "not_compared", "the statements could not be compared")

    def differ_on_the_way(self, answer: Node, reference: Node) -> bool:
        """As x = 2y = 3z and x = 5y = 3z do. A step in other letters, or in figures, may be other working."""
        steps = zip(answer.args[1:-1], reference.args[1:-1], strict=True) if answer.name == reference.name else ()
        alike = [step for step in steps if len(own := variables(step[0])) == 1 and own == variables(step[1])]
        is_rounded = alike and any(part.number and part.number.step for part in walk(reference))
        return not is_rounded and any(not self.compare(*step).level for step in alike)

    def named(self, answer: Node, given: tuple[str, list[Node]], wanted: tuple[str, list[Node]]) -> Finding:
        (name, forms), (wanted_name, wanted_forms) = given, wanted
        value = shapes.committed_form(answer, forms)
        finding = best(*(self.compare(value, form) for form in wanted_forms))
        if finding.level < SAME and value is not forms[-1]:
            rounded = best(*(self.compare(forms[-1], form) for form in wanted_forms))
            finding = best(
                finding,
                rounded.at_most(
                    PARTLY, "only_approximation", "the approximation matches, but the exact value does not"
                ),
            )
        if name and wanted_name and name.lower() != wanted_name.lower():
            if {name, wanted_name} <= _AXES:
                return different(f"the answer gives {name} and the reference gives {wanted_name}")
            return finding.at_most(GRANTED, "other_name", f"the same value, named {name} rather than {wanted_name}")
        return finding

    def relations(self, answer: Node, reference: Node) -> Finding:
        answer, reference = ascending(answer), ascending(reference)
        if len(answer.args) != len(reference.args):
            reason = "the relations have different numbers of sides"
            has_equations = "=" in answer.name and "=" in reference.name
            is_unsolved = "∈" in answer.name + reference.name
            return unsure(UNKNOWN, "not_compared", reason) if has_equations or is_unsolved else misshapen(reason)
        termwise = self.in_order(answer.args, reference.args) if answer.name == reference.name else None
        is_chain = answer.name == "= =" and all(map(variables, answer.args))
        is_filled_in = len(answer.args) > 2 and bool(variables(answer)) != bool(variables(reference))
        if termwise and not termwise.level and (is_chain or is_filled_in):
            return unsure(UNKNOWN, "not_compared", "the chains could not be compared")
        if termwise and (termwise.level == SAME or len(answer.args) > 2):
            return termwise
        if len(answer.args) > 2:
            return different("the relations differ")
        scaled = compare_two_sided(answer, reference, self.budget)
        return best(scaled, termwise) if termwise else scaled

    def against_equation(self, value: Node, equation: Node, *, in_reference: bool) -> Finding:
        """One side is an equation such as a + b = 14, and the other is a bare value."""

        def check(side: Node) -> Finding:
            return self.compare(value, side) if in_reference else self.compare(side, value)

        if value.op == "words":
            return _IN_WORDS
        is_listed = value.op == "list" and len(value.args) == len(equation.args) and not is_clearly_region(value)
        if is_listed and set(equation.name.split()) <= {"<", ">"}:
            return self.in_order(value.args, equation.args).at_most(
                GRANTED, "order_as_list", "the same order, written as a list"
            )
        if set(equation.name.split()) - {"=", "≈"}:
            may_be_region = is_clearly_region(value) or value.op == "brackets"
            return unsure(UNKNOWN, "unsolved", "the inequality is not solved") if may_be_region else _OTHER_SHAPE
        if not all(side.op in SCALAR_OPS for side in (*equation.args, value)):
            return unsure(UNKNOWN, "not_compared", "one side is an equation and the other is not")
        left, right = equation.args[0], equation.args[-1]
        is_curve = any(part.op == "power" for part in walk(left)) or bool(right.number and not right.number.value)
        is_unsolved = len(variables(left)) == 1 and left.op != "function"
        limit = UNKNOWN if (is_curve or is_unsolved) and len(equation.args) == 2 else GRANTED
        doubt = "side_of_equation" if len(equation.args) == 2 else "other_name"  # a chain is worked out to its end
        finding = check(right).at_most(limit, doubt, "the value is one side of the equation")
        if right == _ZERO and variables(value):
            finding = best(finding, check(left).at_most(PARTLY, "side_of_equation", "one side is the other set to 0"))
        unknowns = variables(equation) - variables(value)
        if len(unknowns) == 1 and (solved := solve_linear(minus(left, right), unknowns.pop(), self.budget)):
            limit = GRANTED if in_reference else UNKNOWN
            finding = best(finding, check(solved).at_most(limit, "solves_equation", "the value solves the equation"))
        return finding

"""The table of units, with Pint as the oracle."""

import pint
import pytest

from answermatch.values import units

REGISTRY = pint.UnitRegistry()
# In Pint, nt is a nanotonne, kmph a kilomile an hour, and so on.
OTHERWISE_IN_PINT = {"AU", "nt", "kmph", "decade", "gauss", "bps"}


def in_pint(name):
    try:
        return REGISTRY.Quantity(1, name).to_base_units() if name.isalpha() else None
    except pint.PintError:
        return None


def test_every_unit_that_pint_knows_has_its_size():
    groups = {}
    for name in sorted(units._DEFINITIONS.keys() - OTHERWISE_IN_PINT):
        ours, theirs = units.meaning(name), in_pint(name)
        if ours and not ours.zero and theirs is not None:
            groups.setdefault(ours.dimension, []).append(
                (name, float(ours.size) / theirs.magnitude, theirs.dimensionality)
            )
    assert sum(map(len, groups.values())) > 500
    for group in groups.values():
        _, ratio, base = sorted(group, key=lambda each: each[1])[len(group) // 2]
        assert [name for name, own, other in group if own != pytest.approx(ratio, rel=1e-3) or other != base] == []


def test_a_prefix_does_not_make_a_unit_of_another_word():
    assert (units.meaning("dB"), units.meaning("hbar")) == (None, None)

"""Numbers, units, dates, math and text: parsing and comparing, with no notion of a verdict."""

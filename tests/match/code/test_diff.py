import pytest

from answermatch.match.code.diff import parse

HUNK = "@@ -1 +1 @@\n-a\n+b\n"


@pytest.mark.parametrize("with_header", [True, False])
@pytest.mark.parametrize(
    ("source", "target", "path"),
    [
        ("a/src/x.py", "b/src/x.py", "src/x.py"),
        ("i/src/x.py", "w/src/x.py", "src/x.py"),
        ("c/my file.py", "i/my file.py", "my file.py"),
        ("w/x.py", "w/x.py", "w/x.py"),
        ("src/x.py", "src/x.py", "src/x.py"),
        ("a/café.py", "b/café.py", "café.py"),
        (r'"a/caf\303\251.py"', r'"b/caf\303\251.py"', "café.py"),
        (r'"i/é \"q\".py"', r'"w/é \"q\".py"', 'é "q".py'),
    ],
)
def test_a_file_has_one_name_under_any_of_gits_settings(source, target, path, with_header):
    header = f"diff --git {source} {target}\n" * with_header
    [file] = parse(f"{header}--- {source}\n+++ {target}\n{HUNK}").values()
    assert (file.source, file.target) == (path, path)


def test_new_and_renamed_files_too():
    new = "diff --git c/x.py i/x.py\nnew file mode 100644\n--- /dev/null\n+++ i/x.py\n@@ -0,0 +1 @@\n+b\n"
    assert list(parse(new)) == ["x.py"]
    quoted = 'diff --git "a/\\303\\251.py" b/e.py\nrename from "\\303\\251.py"\nrename to e.py\n'
    assert parse(quoted) == parse("diff --git c/é.py i/e.py\nrename from é.py\nrename to e.py\n")

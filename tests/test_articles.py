import pytest

from auditor import InputError
from auditor.queries import table_files
from auditor.queries.articles import refresh

from processes import command

MARKED = (
    "<!-- auditor table crash-odds --lang fr --set targets=2 --columns target,reached -->\n{}<!-- /auditor table -->\n"
)
TABLE = """
| Encaissement | Probabilité de l’atteindre |
| ---: | ---: |
| 2,00x | 49,50\u00a0% |

Pour un RTP de 99,00\u00a0%.

"""


@pytest.mark.slow
def test_check_then_update(tmp_path):
    article = tmp_path / "guide.md"
    article.write_text(before := f"# Été\n\n{MARKED.format('| vieux |' + chr(10))}Fin", encoding="utf-8")
    assert command("table", "--update", article, "--check").status == 1
    assert article.read_text(encoding="utf-8") == before
    assert command("table", "--update", article).status == 0
    assert article.read_text(encoding="utf-8") == f"# Été\n\n{MARKED.format(TABLE)}Fin"
    assert command("table", "--check", article).status == 0


def test_a_faulty_marker_changes_nothing(tmp_path):
    article = tmp_path / "guide.md"
    article.write_text(before := MARKED.format("") + MARKED.format("").replace("--lang fr", f"-o {tmp_path}/x"))
    done = command("table", "--update", article)
    assert (done.status, "line 3" in done.err, article.read_text()) == (2, True, before)
    assert list(tmp_path.iterdir()) == [article]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_and_line_ends_are_kept(tmp_path, encoding):
    article, quoted = tmp_path / "guide.md", f"```\n{MARKED.format('')}```\nÉté\n"
    article.write_text(quoted + MARKED.format(""), encoding=encoding, newline="\r\n")
    refresh(article, lambda _: "é\n").save()
    assert article.read_bytes() == (quoted + MARKED.format("\né\n\n")).replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("text", "message"),
    [("Nothing", "no table is marked"), ("<!-- auditor table rtp -->\nProse\n" + MARKED, "line 1: .*never closed")],
)
def test_unusable_markers_are_refused(tmp_path, text, message):
    (tmp_path / "guide.md").write_text(text)
    with pytest.raises(InputError, match=message):
        refresh(tmp_path / "guide.md", str).save()


def test_a_table_is_never_written_over_an_article(tmp_path):
    (tmp_path / "guide.md").write_text(MARKED, encoding="utf-16")
    with pytest.raises(InputError, match="Use --update"):
        table_files.save(tmp_path / "guide.md", b"| a |")

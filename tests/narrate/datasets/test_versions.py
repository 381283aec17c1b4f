import shutil
import zipfile

from narrate.datasets import changes
from tests.narrate.datasets.samples import in_split, table


def test_changes_count_what_was_added_removed_and_revised(frozen):
    kept, dropped, revised, new = (in_split("train", skip=n, id=key) for n, key in enumerate([9, 10, "=a\tb", 2]))
    old, _ = frozen([kept, dropped, revised])
    now, _ = frozen([new, revised.replace(text="The recall is 41%."), kept, in_split("test")], seed=3)

    assert changes(old, now).lines == [
        "2 narrations added.",
        "1 narration removed.",
        "1 narration revised.",
        "Test went from 0 to 1 rows.",
        "The setting seed went from 0 to 3.",
    ]


def test_other_shares_move_narrations(frozen):
    records = [in_split(split) for split in ("train", "validation", "test")]
    found = changes(frozen(records)[0], frozen(records, shares="100/0/0")[0])
    assert (found.added, found.removed, found.revised, found.moved) == (0, 0, 0, 2)


def test_a_version_is_compared_without_unpacking_it(frozen, tmp_path):
    folder, _ = frozen([table(number) for number in range(5)])
    archive = shutil.make_archive(tmp_path / "v1", "zip", folder)
    assert changes(zipfile.Path(archive), folder).lines == ["Nothing changed."]

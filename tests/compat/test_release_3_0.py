"""What 3.0.0 adds to the promises. A failure here is a bug in the code, never in the test."""

from pathlib import Path

from oldmaid import Passed
from saved_files import assert_opens_whole

FIXTURES = Path(__file__).with_name("records_v6")


def test_a_table_with_a_pass_a_stand_in_and_late_points_loads_and_carries_on():
    table = assert_opens_whole(FIXTURES / "table-pass-stand-in.json")
    assert isinstance(table.news("Ana")[-1], Passed)
    assert table.match.scores == {"Ana": 0, "Ben": 0, "Cem": 1, "Robo": 2, "Dee": 2}
    while due := table.advance():
        table.step(due[0])
    assert table.match.scores == {"Ana": 0, "Ben": 1, "Cem": 1, "Robo": 3, "Dee": 3}

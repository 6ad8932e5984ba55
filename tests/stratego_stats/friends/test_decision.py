import itertools

import pytest

from stratego_stats.friends.decision import Copy, Offered, Situation, Step, decide

# A dot stands for any value.
TABLE = """
concerned  copy       offered    trusted  doubtful  step
.          DELETED    .          .        .         NOTE_DECLINED
.          SAME       .          .        .         NOTE_AGREED
no         NONE       NEVER      .        .         NOTHING
no         NONE       AS_IT_IS   .        .         WITHDRAW
no         NONE       OTHERWISE  .        .         WITHDRAW
yes        NONE       AS_IT_IS   .        .         NOTHING
yes        NONE       NEVER      no       .         OFFER
yes        NONE       NEVER      yes      yes       OFFER
yes        NONE       NEVER      yes      no        ACCEPT
yes        NONE       OTHERWISE  no       .         OFFER
yes        NONE       OTHERWISE  yes      yes       OFFER
yes        NONE       OTHERWISE  yes      no        ACCEPT
.          DIFFERENT  AS_IT_IS   .        .         NOTHING
.          DIFFERENT  NEVER      no       .         OFFER
.          DIFFERENT  NEVER      yes      yes       OFFER
.          DIFFERENT  NEVER      yes      no        ACCEPT
.          DIFFERENT  OTHERWISE  no       .         OFFER
.          DIFFERENT  OTHERWISE  yes      yes       OFFER
.          DIFFERENT  OTHERWISE  yes      no        ACCEPT
"""
ROWS = [" ".join(line.split()) for line in TABLE.strip().splitlines()[1:]]
YES_NO = {"yes": True, "no": False}
COLUMNS = {
    "is_concerned": YES_NO,
    "copy": Copy.__members__,
    "offered": Offered.__members__,
    "is_trusted": YES_NO,
    "is_doubtful": YES_NO,
}


def situations(row):
    cells = zip(COLUMNS.values(), row.split(), strict=False)
    choices = [values.values() if cell == "." else [values[cell]] for values, cell in cells]
    return [
        Situation(**dict(zip(COLUMNS, one, strict=True))) for one in itertools.product(*choices)
    ]


@pytest.mark.parametrize("row", ROWS)
def test_what_a_change_means_for_another_log(row):
    assert set(map(decide, situations(row))) == {Step[row.split()[-1]]}


def test_the_table_has_every_situation_once():
    listed = [situation for row in ROWS for situation in situations(row)]
    assert sorted(map(repr, listed)) == sorted(map(repr, situations(". . . . .")))

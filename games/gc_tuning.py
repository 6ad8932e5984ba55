import gc


def collect_less_often(rounds_a_full_collection: int = 100) -> None:
    """Call once all is loaded.

    A large dashboard or import makes very many tuples and records without a cycle among them. At
    Python's defaults the collector walks them, and all of Django, again and again.
    """
    gc.freeze()
    gc.set_threshold(20_000, 5, rounds_a_full_collection)

from pig_util import outputSchema  # type: ignore[import-not-found]


@outputSchema("extremes:(low:double, high:double)")  # type: ignore[untyped-decorator]
def extremes(rows: list[tuple[float]]) -> tuple[float, float]:
    heights = [metres for (metres,) in rows]
    return min(heights), max(heights)

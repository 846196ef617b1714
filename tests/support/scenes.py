"""Scoring played scenes. No miss is shown: one of check/ must not be mended by itself."""

from benchmarks import play_scenes


def shares_by_folder(rows):
    folders = {row["id"].partition("/")[0] for row in rows}
    return {it: play_scenes.shares([row for row in rows if row["id"].startswith(f"{it}/")]) for it in folders}

"""Importing and dreaming a vault of technical notes, with no keys: python -m benchmarks.knowledge DATA_FOLDER"""

import json
import sys
import tempfile
import zipfile
from pathlib import Path, PurePosixPath

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.bench import Bench, timed
from tests.support.homes import run_command
from third_brain import Brain
from third_brain.store import areas

K_MEANS_SEEDS = range(5)


def run(data):
    with tempfile.TemporaryDirectory() as work, Bench(data, Path(work), ()) as bench, bench.scratch_home() as home:
        hidden = Path(work) / "notes.zip"
        folders = hide_folders(Path(data) / "vaults/til.zip", hidden)
        seconds = {"import": _seconds(home, "import", hidden), "dream": _seconds(home, "dream")}
        before = _files(home / "vault")
        second_dream = _seconds(home, "dream")
        with Brain.open(home) as brain:
            return {
                "notes": len(folders),
                "import_seconds": seconds["import"],
                "dream_seconds": seconds["dream"],
                "import_and_dream_seconds": sum(seconds.values()),
                "second_dream_seconds": second_dream,
                "files_changed_by_second_dream": len({path for path, _ in before ^ _files(home / "vault")}),
                "articles": len(brain.knowledge.articles()),
                **agreement(brain, folders),
            }


def hide_folders(vault, copy):
    """Write the notes under numbers in one folder, shuffled. Returns the folder that each name stands for."""
    folders = {}
    with zipfile.ZipFile(vault) as original, zipfile.ZipFile(copy, "w") as flat:
        names = sorted(name for name in original.namelist() if name.endswith(".md"))
        for number, name in enumerate(np.random.default_rng(0).permutation(names)):
            flat.writestr(f"{number}.md", original.read(name))
            folders[f"{number}.md"] = PurePosixPath(name).parent.name
    return folders


def agreement(brain, folders):
    """Adjusted mutual information with the folders, over all notes. Those in no area count as one more group."""
    thoughts = {thought.seq_id: thought for thought in brain.thoughts()}
    if any(folders[thought.source_id] in thought.topics for thought in thoughts.values()):
        raise RuntimeError("A note carries its folder as a topic, so the folders are not hidden.")
    pages = list(brain.core.index.vectors())
    seq_ids, vectors = [seq_id for page, _ in pages for seq_id in page], np.concatenate([it for _, it in pages])
    truth = [folders[thoughts[seq_id].source_id] for seq_id in seq_ids]
    placed = {seq_id: area_id or 0 for seq_id, area_id, _ in areas.placements(brain.core.database, seq_ids)}
    tops = {area.id: area.parent_id or area.id for area in brain.knowledge.areas()}
    k_means = [
        adjusted_mutual_info_score(truth, KMeans(len(set(truth)), n_init=3, random_state=seed).fit_predict(vectors))
        for seed in K_MEANS_SEEDS
    ]
    return {
        "folders": len(set(truth)),
        "top_areas": len(set(tops.values())),
        "all_areas": len(tops),
        "notes_in_no_area": sum(not placed[seq_id] for seq_id in seq_ids),
        "AMI_top_areas": adjusted_mutual_info_score(truth, [tops.get(placed[seq_id], 0) for seq_id in seq_ids]),
        "AMI_smallest_areas": adjusted_mutual_info_score(truth, [placed[seq_id] for seq_id in seq_ids]),
        "AMI_k_means_best_of_5": max(k_means),
    }


def _seconds(home, *arguments):
    result, milliseconds = timed(run_command, home, *arguments)
    if result.returncode:
        raise RuntimeError(result.stderr)
    return milliseconds / 1000


def _files(folder):
    return {(path, path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


if __name__ == "__main__":
    print(json.dumps(run(sys.argv[1]), indent=2))

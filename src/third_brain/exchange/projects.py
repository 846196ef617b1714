"""Which project a code folder belongs to."""

from dataclasses import dataclass
from pathlib import Path

from third_brain.config import Config
from third_brain.editing import values
from third_brain.thought import HOME


@dataclass(frozen=True)
class Listed:
    """An entry of config.json's `projects`."""

    folder: Path
    domain: str
    topics: list[str]


def project_of(folder: Path, config: Config) -> Listed | None:
    """The deepest one that holds this folder."""
    listed = {Path(written).expanduser().resolve(): project for written, project in config.projects.items()}
    for place in _upwards(folder):
        if project := listed.get(place):
            spelled = values.filter_by(config, status=None, domain=project.domain, type=None).domains
            return Listed(place, (*spelled, HOME)[0], values.topics(project.topics))
    return None


def root_of(folder: Path, listed: Listed | None) -> Path:
    """The repository around a folder, else the folder itself.

    It never reaches above the listed folder, where another domain may begin, nor to a repository of dotfiles.
    """
    places = _upwards(folder)
    repository = next((it for it in places if (it / ".git").exists() and it != Path.home().resolve()), places[0])
    return listed.folder if listed and repository in listed.folder.parents else repository


def _upwards(folder: Path) -> list[Path]:
    place = folder.resolve()
    return [place, *place.parents]

"""The `reembed` command."""

import sys
from typing import Annotated, Literal

import typer

from third_brain.brain import Brain
from third_brain.config import HOSTED_EMBEDDER, LOCAL_EMBEDDER, EmbedderChoice
from third_brain.errors import InvalidInput, ModelUnavailable
from third_brain.interfaces.cli.output import print_text
from third_brain.logs import start_logging
from third_brain.text import counted

app = typer.Typer()

Provider = Literal["local", "openrouter", "server"]
_USUAL_MODELS = {"local": LOCAL_EMBEDDER, "openrouter": HOSTED_EMBEDDER}


@app.command()
def reembed(
    provider: Annotated[Provider | None, typer.Option(help="Default: what config.json and the keys choose.")] = None,
    model: Annotated[str | None, typer.Option(help="The model's name there.")] = None,
    missing: Annotated[bool, typer.Option("--missing", help="Keep the embedder, and index what is not yet.")] = False,
) -> None:
    """Change the embedder. Search works meanwhile, and an interrupted run resumes."""
    from rich.console import Console
    from rich.progress import Progress

    from third_brain.search import reembedding

    if missing and (provider or model):
        raise InvalidInput("--missing keeps the embedder. Leave out --provider and --model, or --missing.")
    with Brain.open() as brain, Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        start_logging(brain.settings, "terminal")
        core = brain.core
        choice = core.index.embedder if missing else _chosen(core.models.preferred_embedder, provider, model)
        task = bar.add_task("Embedding", total=None)
        lacking = reembedding.reembed(
            core.database, core.index, choice, lambda done, total: bar.update(task, completed=done, total=total)
        )
    if lacking:
        raise ModelUnavailable(
            f"No vectors yet for {counted(lacking, 'thought')}. Run `third-brain reembed --missing`."
        )
    print_text(f"Every thought is indexed with {choice.model} ({choice.provider}).")


def _chosen(preferred: EmbedderChoice, provider: Provider | None, model: str | None) -> EmbedderChoice:
    provider = provider or preferred.provider
    model = model or (preferred.model if provider == preferred.provider else _USUAL_MODELS.get(provider))
    if model is None:
        raise InvalidInput("Name the server's embedding model with --model.")
    return EmbedderChoice(provider=provider, model=model)

"""The articles that the nightly dream writes."""

import streamlit as st

from third_brain.interfaces.dashboard import dreaming, parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.interfaces.dashboard.wording import moment_text
from third_brain.knowledge.views import SHELVES, Article, Heading
from third_brain.text import counted

_MOST_IN_GROUP = 20


def show(visit: Visit) -> None:
    knowledge = visit.brain.knowledge
    headings = {heading.key: heading for heading in sorted(knowledge.articles(), key=lambda it: -it.size)}
    if not headings:
        dreaming.heading(visit, "Wiki", "An article on each area, person and project, from your own words.")
        dreaming.nothing_yet("No articles yet")
        return
    with st.container(key="column"):
        key = st.selectbox(
            "Article",
            list(headings),
            index=None,
            key="article",
            bind="query-params",
            format_func=lambda key: f"{headings[key].title} ({headings[key].kind})",
            placeholder="Find an article",
            label_visibility="collapsed",
        )
        if key and (article := knowledge.article(key)):
            _article(visit, article)
        else:
            dreaming.heading(visit, "Wiki", f"{counted(len(headings), 'article')}, from your own words.")
            _index(list(headings.values()))


def _index(headings: list[Heading]) -> None:
    for kind, title in SHELVES.items():
        if group := [heading for heading in headings if heading.kind == kind]:
            st.subheader(title, anchor=False)
            _links(group[:_MOST_IN_GROUP])
            if len(group) > _MOST_IN_GROUP:
                st.caption(f"And {len(group) - _MOST_IN_GROUP:,} smaller ones, under “Find an article”.")


def _article(visit: Visit, article: Article) -> None:
    written = moment_text(visit, article.written_at)
    author = "worded by a model" if article.is_by_model else "in your own words"
    parts.heading(article.title, f"{counted(article.size, 'thought')} · {author} · {written}")
    for section_number, section in enumerate(article.sections):
        st.subheader(plain(section.heading), anchor=False)
        for number, statement in enumerate(section.statements):
            place = f"statement-{section_number}-{number}"
            with st.container(horizontal=True, gap="xsmall", key=f"row-{place}"):
                st.text(statement.text, width="stretch")
                for seq_id in dict.fromkeys(statement.seq_ids):
                    parts.open_button(visit, seq_id, place)
    if article.related:
        st.subheader("See also", anchor=False)
        _links(article.related)
    st.button("All articles", icon=":material/arrow_back:", type="tertiary", on_click=_turn_to, args=(None,))


def _links(headings: list[Heading]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for heading in headings:
            st.button(
                f"{plain(heading.title)} :gray[{heading.size:,}]",
                key=f"article-{heading.key}",
                size="small",
                on_click=_turn_to,
                args=(heading.key,),
            )


def _turn_to(key: str | None) -> None:
    st.session_state["article"] = key

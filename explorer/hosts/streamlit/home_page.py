"""The home page: what this is, a picture for each topic, and the lessons."""

import streamlit as st

from explorer.evaluation.evaluation import Evaluation
from explorer.formats.lesson import lessons
from explorer.session.addresses import arrive
from explorer.views.render import picture_for_all
from explorer.views.topics import TOPICS, Topic, opening_scene

from .session import current_visit
from .stage_mount import last_work, thumbnail
from .topic_page import go_to_the_scene
from .widgets import literal, problem


def home_page() -> None:
    visit = current_visit()
    if visit.page != "home":
        has_link = not visit.page and bool({"scene", "lesson"} & set(st.query_params))
        arrive(visit, None, st.query_params.to_dict() if has_link else {})
        if has_link and not visit.message:
            go_to_the_scene(visit)
        if has_link:
            problem(visit.message, "link")
    with st.container(key="home"):
        st.title("See how a classifier decides", anchor=False)
        st.markdown(
            "Sample, draw or upload points in one to three dimensions, and pick a classifier. "
            "Then drag a point or move a prior: the posterior, the boundary and its equation follow "
            "your hand. Explore a topic freely, or take one of its guided lessons."
        )
        last_work()
        with st.container(key="cards", horizontal=True):
            for topic in TOPICS.values():
                with st.container(key=f"card-{topic.name}", border=True, gap="xsmall"):
                    _card(topic)


def _card(topic: Topic) -> None:
    page, scene = f"pages/{topic.name}.py", opening_scene(topic.views[0])
    with st.container(key=f"cover-{topic.name}", gap="xsmall"):
        thumbnail(Evaluation(scene), picture_for_all(scene), f"thumbnail-{topic.name}")
        st.page_link(page, label=f"**{topic.title}**")
        st.markdown(topic.summary)
    for name, lesson in lessons().items():
        if lesson.topic is topic:
            st.page_link(
                page, label=literal(lesson.title), icon=":material/school:", query_params={"lesson": name}
            )

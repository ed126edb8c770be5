from explorer.hosts.plotly_js import flat_plotly_script, plotly_script
from explorer.hosts.web_files import modules_of


def test_a_flat_panel_gets_only_the_core_of_plotly():
    assert len(flat_plotly_script()) < len(plotly_script()) / 4
    assert b'name:"scatter"' in flat_plotly_script() and b'name:"mesh3d"' not in flat_plotly_script()


def test_a_page_asks_at_once_for_what_it_imports_and_not_for_what_it_loads_later():
    modules = modules_of("hosts/streamlit/adapter/stage.js")
    assert {"stage/mount.js", "stage/painter.js", "stage/lessons/prose.js"} <= set(modules)
    assert not {"stage/export.js", "hosts/live/page/lectern.js"} & set(modules)

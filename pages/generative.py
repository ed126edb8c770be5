from explorer.ui.topic_page import topic_page

topic_page("generative")

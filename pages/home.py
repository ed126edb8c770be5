from explorer.hosts.streamlit.home_page import home_page

home_page()

from explorer.ui.home_page import home_page

home_page()

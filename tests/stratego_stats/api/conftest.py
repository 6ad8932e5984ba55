import re


def new_token(browser):
    page = browser.post("/accounts/tokens/", {"name": "x"})
    return re.search(r"stratego_[\w-]{43}", page.text).group()

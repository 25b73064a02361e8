"""Using the pages as a person does."""


def settle(page):
    page.wait_for_selector("body:not([aria-busy])")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "scrolls sideways"


def tap(page, target):
    if isinstance(target, str):
        target = page.get_by_role("button", name=target).first
    target.click()
    settle(page)


def visit(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()
    settle(page)

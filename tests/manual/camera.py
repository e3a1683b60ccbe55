"""A browser on the sample club, which signs in as its people and saves what they see."""

from io import BytesIO

from PIL import Image, ImageChops, ImageOps

LAPTOP = {"width": 1200, "height": 760}
PHONE = {"width": 390, "height": 760}
# More pixels than the page has, so that text is sharp on a phone or a good screen.
SCALE = 1.5
MARGIN = 24
MAX_BYTES = 150_000


class Camera:
    def __init__(self, browser, address, password):
        self.browser = browser
        self.address = address
        self.password = password
        self.sessions = {}

    def open(self, person, screen=LAPTOP, **options):
        """Open the home page as one of the club's people, or as a visitor if that is None."""
        context = self.browser.new_context(
            base_url=self.address,
            viewport=screen,
            device_scale_factor=SCALE,
            storage_state=self.sessions.get(person),
            reduced_motion="reduce",
            service_workers="block",
            **options,
        )
        context.set_default_timeout(15_000)
        page = context.new_page()
        if person and person not in self.sessions:
            self._sign_in(page, person)
        page.goto("/")
        return page

    def close_pages(self):
        for context in self.browser.contexts:
            context.close()

    def _sign_in(self, page, person):
        page.goto("/accounts/login/")
        page.get_by_label("Username").fill(person)
        page.get_by_label("Password").fill(self.password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("/")
        self.sessions[person] = page.context.storage_state()


def screen(page):
    """Take all that the window shows."""
    _settle(page)
    return _picture(page.screenshot())


def content(page):
    """Take what the window shows of the page's main part, without the empty space around it."""
    _settle(page)
    picture = _picture(page.screenshot(clip=page.get_by_role("main").bounding_box()))
    paper = picture.getpixel((picture.width - 1, 0))
    ink = ImageChops.difference(picture, Image.new("RGB", picture.size, paper)).getbbox()
    return ImageOps.expand(picture.crop(ink), MARGIN, paper)


def save(picture, path):
    """Write a screenshot as WebP, at the best quality that keeps it small."""
    for quality in (85, 75, 65, 55, 45):
        picture.save(path, quality=quality, method=6)
        if path.stat().st_size <= MAX_BYTES:
            return
    raise ValueError(f"{path.name} is over {MAX_BYTES} bytes. Crop it.")


def _picture(png):
    return Image.open(BytesIO(png)).convert("RGB")


def _settle(page):
    """Let the page finish drawing, and leave nothing hovered or focused."""
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    page.wait_for_timeout(700)

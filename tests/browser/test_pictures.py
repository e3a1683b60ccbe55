import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from armies.models import Picture
from tests.photos import RED, opened, upload_of


def phone_photo(kind="JPEG", shrunk_by=1):
    """Twelve noisy megapixels, stored on their side: the red end is the top."""
    image = Image.effect_noise((4000, 3000), 40).convert("RGB")
    image.paste(RED, (0, 0, 1000, 3000))
    image = image.reduce(shrunk_by)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    content = upload_of(image, kind, exif=exif, quality=90).read()
    return {"name": f"IMG_0001.{kind}", "mimeType": f"image/{kind.lower()}", "buffer": content}


def test_a_phone_shrinks_a_photo_and_a_friends_open_page_shows_it(page_of, owner, company):
    laptop, phone, photo = page_of(owner), page_of(owner, phone=True), phone_photo()
    laptop.goto(company.get_absolute_url())
    phone.goto(company.get_absolute_url())
    phone.get_by_role("link", name="Pictures").click()
    with phone.expect_request("**/picture/") as sent:
        phone.get_by_label(f"Add a picture of {company.name}").set_input_files(photo)
    expect(phone.get_by_text("Replace")).to_be_visible()
    assert int(sent.value.all_headers()["content-length"]) < len(photo["buffer"]) / 4

    stored = opened(Picture.objects.get().content)
    red, green, _ = stored.getpixel((375, 50))
    assert stored.size == (750, 1000)
    assert red - green > 150
    expect(laptop.locator("h1 img")).to_have_js_property("naturalWidth", 750, timeout=15_000)

    phone.get_by_role("button", name="Teal").click()
    expect(phone.get_by_role("button", name="Teal")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_other_kinds_of_photo_are_stood_upright_too(page_of, owner, company, kind):
    page = page_of(owner, phone=True)
    page.goto(f"{company.get_absolute_url()}pictures/")
    page.get_by_label("Add a picture of Alpha").set_input_files(phone_photo(kind, shrunk_by=2))
    expect(page.get_by_text("Replace")).to_be_visible()
    assert opened(Picture.objects.get().content).size == (750, 1000)


def test_a_file_that_is_no_picture_is_refused_with_the_cause(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(f"{company.get_absolute_url()}pictures/")
    false = {"name": "list.jpg", "mimeType": "image/jpeg", "buffer": b"words" * 200_000}
    page.get_by_label("Add a picture of Alpha").set_input_files(false)
    expect(page.get_by_role("alert")).to_contain_text("not a JPEG, PNG or WebP")


def test_a_photo_that_is_chosen_with_no_signal_can_be_sent_later(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(f"{company.get_absolute_url()}pictures/")
    page.context.set_offline(True)
    page.get_by_label("Add a picture of Alpha").set_input_files(phone_photo(shrunk_by=8))
    expect(page.get_by_role("alert")).to_contain_text("Not sent: there is no connection.")

    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("Replace")).to_be_visible()
    assert opened(Picture.objects.get().content).size == (375, 500)


def test_tag_filter_and_archive(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(company.get_absolute_url())
    page.get_by_role("link", name="Tag or archive").click()
    page.get_by_label("New tags").fill("League")
    page.get_by_role("button", name="Add tags").click()
    page.get_by_role("button", name="Archive this army").click()
    expect(page.get_by_text("All your armies are archived.")).to_be_visible()
    page.get_by_role("link", name="Archived (1)").click()
    page.get_by_role("link", name="league").click()
    expect(page.get_by_role("link", name=company.name)).to_be_visible()


def test_the_points_chart_is_open_on_a_laptop_and_folded_on_a_phone(page_of, owner, company):
    laptop, phone = page_of(owner), page_of(owner, phone=True)
    for page in (laptop, phone):
        page.goto(company.get_absolute_url())
    expect(laptop.locator("#points-chart li").first).to_be_visible()
    expect(phone.locator("#points-chart li").first).to_be_hidden()
    phone.locator("summary", has_text="Where the points go").click()
    expect(phone.locator("#points-chart li").first).to_be_visible()

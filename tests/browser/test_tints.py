"""A region keeps its class's hue on a dark page."""

import io

from PIL import Image

LESSON = """# Mixed

```playground
id: mixed
points: {red: [[2, 2], [3, 2], [5, 2]], blue: [[4, 2]]}
max_depth: 0
```
"""


def test_a_mixed_region_is_not_grey_in_the_dark(open_lesson):
    region = open_lesson(LESSON, dark=True).locator("#mixed path.sl-pale")
    picture = Image.open(io.BytesIO(region.screenshot())).convert("RGB")
    red, _, blue = picture.getpixel((picture.width * 3 // 4, picture.height // 4))
    assert red > 1.3 * blue

"""Tests in real browsers. A package, so that the browsers close when its tests are over."""

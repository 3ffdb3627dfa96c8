from tests.dicetable.visitors import Gallery, ToldTray


def test_a_thousand_unruly_visitors_never_wedge_the_exhibit_and_each_starts_clean():
    gallery = Gallery(ToldTray)
    with gallery.whole:
        for seed in range(1000):
            gallery.receive(seed)
    assert gallery.seen["first throw counted"] == 1000
    # The crowd got everywhere that it was meant to.
    for place in ("playing paschen", "farewell hazard", "walked off in mid-round"):
        assert gallery.seen[place] > 50

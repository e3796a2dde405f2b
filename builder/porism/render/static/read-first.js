// "Read first": what an item rests on, listed on demand.

"""What a page shows, as data: chart layouts, roll-ups and lists. No HTML is made here."""

"""Character sheets, GM screens and stat cards, as PDFs. `printouts` makes each."""

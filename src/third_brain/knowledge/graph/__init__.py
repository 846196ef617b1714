"""People, projects, places, technologies and topics, and how they are linked."""

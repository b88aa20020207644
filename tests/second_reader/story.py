"""A story of our own for the stand-in to read."""

STORY = """The council voted on Tuesday to put a toll on the Halden bridge. Mayor Edda Lunt, who has lately \
bought a boat, pushed the plan through. Experts agree that the toll will cut traffic by 12 percent.

“They are all crooks,” said Ivo Brandt, a ferryman. The Harbour Guild has asked for a second vote, and the \
town’s clerk will answer by Friday. Drivers are to pay at a booth on the north bank, where the road narrows \
beside the old mill. Buses and bicycles will cross free of charge, as will ambulances and the school van. \
The money is to go to repairs of the deck, last laid in 1988. Work on the booth starts in spring."""

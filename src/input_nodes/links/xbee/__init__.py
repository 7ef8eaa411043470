"""The radio link between the two boards, through a pair of XBee modules."""

# One entry in a match's journal, from which the match can be played again exactly.
# An entry with no opening, resource or end is a chunk of events.
string match_id
uint32 sequence              # counts the match's entries from 0, so that a gap shows
uint32 tick                  # the last tick that the entries so far cover
string digest                # hexadecimal, of the match up to that tick
ControlEvent[] events        # those since the last chunk, in order
MatchHeader[<=1] opening     # first, and again every 5 s
MatchResource[<=1] resource  # ahead of the chunk in which the rules read it
MatchEnd[<=1] end            # last

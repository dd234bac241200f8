"""English words that say nothing of a topic."""

_WORDS = """
a about above accordingly across after afterwards again against al all almost along already also
although always am among amongst an and another any anyone anything are aren around as at be because
become becomes been before being below besides between beyond both but by can cannot consequently
could despite did didn do does doesn doing don done down due during each eg either else elsewhere
enough especially et etc even ever every everything few for from further furthermore had has have
having he hence her here herein hers him his how however i ie if in indeed instead into is isn it
its itself just least less likewise many may maybe me meanwhile might more moreover most mostly much
must my namely neither nevertheless no none nonetheless nor not nothing now of off often on once one
only onto or other others otherwise our ours ourselves out over own per perhaps quite rather
respectively same several shall she should since so some someone something sometimes somewhat still
such than that the their theirs them themselves then there thereby therefore these they this those
though through throughout thus to together too toward towards under unless unlike until up upon us
usually versus very via vs was we were what whatever when whenever where whereas whereby wherein
whether which while who whom whose why will with within without would yet you your
"""
STOP_WORDS = frozenset(_WORDS.split())

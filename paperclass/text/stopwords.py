"""English words that say nothing of a topic."""

_WORDS = """
a about above across after again against al all almost along already also although always am among
an and another any are around as at be because been before being below between both but by can
cannot could did do does doing done down due during each eg either else et etc even ever every few
for from further had has have having he hence her here hers him his how however i ie if in indeed
instead into is it its itself just least less many may me might more moreover most much must my
namely neither no nor not now of off often on once one only onto or other others otherwise our ours
ourselves out over own per perhaps quite rather same several shall she should since so some still
such than that the their theirs them themselves then there thereby therefore these they this those
though through throughout thus to together too toward towards under unless until up upon us very via
was we were what when where whereas whether which while who whom whose why will with within without
would yet you your
"""
STOP_WORDS = frozenset(_WORDS.split())

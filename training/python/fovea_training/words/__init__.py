"""The network that skims candidate lines of text: analyzers/image/models/line-skimmer.net."""

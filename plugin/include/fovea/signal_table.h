#pragma once

/// The signals that `fused` adds to the text score. FusionWeights,
/// ScoreParts, --explain, the page and weight learning all follow from this list. The signal NAME is made by
/// NAME_signal() in plugin/src/rank/signals/NAME.cc.
///
/// A row has the name, the weight beside the text's 1, the range that weight learning searches, and the label
/// and explanation that the page shows.
#define FOVEA_SIGNALS(ROW)                                                                                   \
    ROW(picture, 0.22, 0.1, 4, "Picture", "How much the whole picture looks like your examples")             \
    ROW(region, 0.20, 0.05, 2, "Region", "How much the outlined region looks like yours")                    \
    ROW(pointer, 0.02, 0.004, 0.15, "Pointer", "Whether the author points at something")                     \
    ROW(consensus, 0.12, 0.05, 3, "Typical", "How much it looks like the other leading hits")                \
    ROW(unlike, 1, 1, 1, "Unlike", "How far it is from the figures that you turned down")                    \
    ROW(window, 0.3, 0.05, 2, "Any part", "How much some part of it looks like your region")                 \
    ROW(caption, 0.35, 0.05, 2, "Caption", "How much its caption says what those of the leading hits say")   \
    ROW(meaning, 0.4, 0, 0, "Meaning", "How near its text is to yours, by the index's encoder")              \
    ROW(depiction, 0.4, 0, 0, "Shows", "How well its picture fits your words, by the index's encoder")       \
    ROW(resemblance, 0.2, 0, 0, "Resembles", "How much it looks like your examples, by the index's encoder") \
    ROW(embedding, 0.4, 0, 0, "Embedding", "How near its record's own vector is to yours")

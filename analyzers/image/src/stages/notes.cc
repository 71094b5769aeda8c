#include "stages/notes.h"

#include <algorithm>

#include "fovea/bytes.h"

namespace fovea {
namespace {

void require(bool fits) {
    if (!fits) throw CorruptError("a stored analysis does not fit its image");
}

int read_at_most(ByteReader& reader, size_t most) {
    const std::uint64_t value = reader.varint();
    require(value <= most);
    return static_cast<int>(value);
}

/// For each run of ink, in row order: the number of pixels since the last run, and its own length.
void write_ink(ByteWriter& writer, const cv::Mat& ink) {
    const uchar *at = ink.data, *const end = at + ink.total();
    while (at != end) {
        const auto* first = static_cast<const uchar*>(std::memchr(at, 255, end - at));
        if (first == nullptr) break;
        writer.varint(first - at);
        at = std::find(first, end, 0);
        writer.varint(at - first);
    }
}

cv::Mat read_ink(ByteReader& reader, cv::Size size) {
    if (reader.at_end()) return {};
    cv::Mat ink = cv::Mat::zeros(size, CV_8U);
    uchar *at = ink.data, *const end = at + ink.total();
    while (!reader.at_end()) {
        at += read_at_most(reader, end - at);
        at = std::fill_n(at, read_at_most(reader, end - at), 255);
    }
    return ink;
}

}  // namespace

std::string overlay_notes(const Overlays& overlays) {
    ByteWriter writer;
    writer.varint(overlays.pointers.size());
    for (size_t i = 0; i < overlays.pointers.size(); ++i) {
        const Point tip = overlays.pointers[i].tip, tail = overlays.pointers[i].tail.value_or(tip);
        for (const float value :
             {tip.x, tip.y, tail.x, tail.y, overlays.headings[i].x, overlays.headings[i].y})
            writer.real(value);
    }
    write_ink(writer, overlays.ink);
    return writer.bytes;
}

Overlays overlays_from_notes(std::string_view notes, const std::vector<Pointer>& pointers, cv::Size size) {
    ByteReader reader(notes);
    require(reader.varint() == pointers.size());
    Overlays overlays{pointers};
    for (Pointer& pointer : overlays.pointers) {
        pointer.tip = {reader.real(), reader.real()};
        const Point tail{reader.real(), reader.real()};
        if (pointer.tail) pointer.tail = tail;
        overlays.headings.push_back(cv::Point2f{reader.real(), reader.real()});
    }
    overlays.ink = read_ink(reader, size);
    return overlays;
}

std::string layout_notes(const Layout& layout) {
    ByteWriter writer;
    writer.text(layout.letters);
    for (const cv::Rect& frame : layout.frames) {
        for (const int value : {frame.x, frame.y, frame.width, frame.height}) writer.varint(value);
    }
    return writer.bytes;
}

std::string_view letters_from_notes(std::string_view notes) {
    return ByteReader(notes).text();
}

std::vector<cv::Rect> frames_from_notes(std::string_view notes, cv::Size size) {
    ByteReader reader(notes);
    reader.text();
    std::vector<cv::Rect> frames;
    do {
        const int x = read_at_most(reader, size.width), y = read_at_most(reader, size.height);
        const int width = read_at_most(reader, size.width - x),
                  height = read_at_most(reader, size.height - y);
        require(width > 0 && height > 0);
        frames.emplace_back(x, y, width, height);
    } while (!reader.at_end());
    return frames;
}

std::string region_notes(const std::vector<Pointer>& pointers, RegionSelector selector) {
    ByteWriter writer;
    for (const Pointer& pointer : pointers) {
        const Box& box = pointer.roi.box;
        for (const float value : {box.x0, box.y0, box.x1, box.y1}) writer.real(value);
        writer.varint(pointer.roi.panel);
    }
    // `kim` gives the boxes of `square`, and the indexer replaces them later. Leaving it must undo that.
    if (!pointers.empty()) writer.varint(static_cast<int>(selector));
    return writer.bytes;
}

void set_regions_from_notes(std::string_view notes, size_t panel_count, std::vector<Pointer>& pointers) {
    ByteReader reader(notes);
    for (Pointer& pointer : pointers) {
        pointer.roi.level = 0;
        pointer.roi.box = {reader.real(), reader.real(), reader.real(), reader.real()};
        pointer.roi.panel = read_at_most(reader, panel_count - 1);
    }
}

}  // namespace fovea

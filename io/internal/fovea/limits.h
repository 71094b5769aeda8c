#pragma once

#include <cstdint>

/// Input past one of these is refused before memory is spent on it.
namespace fovea::limits {

constexpr std::uint64_t image_pixels = 100'000'000;
constexpr std::uint64_t image_bytes = 200'000'000;
constexpr std::uint64_t record_bytes = 10'000'000;
constexpr std::uint64_t xml_bytes = 500'000'000;
constexpr int xml_depth = 256;
constexpr std::uint64_t pdf_bytes = 500'000'000;
constexpr int pdf_pages = 5'000;
/// For reading one PDF, and for drawing one picture from a PDF or an SVG. The time is the processor's.
constexpr int pdf_seconds = 60, drawing_seconds = 20;
constexpr std::uint64_t pdf_memory = 1'000'000'000;
constexpr std::uint64_t archive_bytes = 2'000'000'000;
constexpr std::uint64_t upload_bytes = 20'000'000;
constexpr std::uint64_t query_characters = 10'000;
constexpr std::uint64_t query_examples = 16;

}  // namespace fovea::limits

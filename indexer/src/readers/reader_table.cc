#include <algorithm>
#include <array>

#include "fovea/plain_text.h"
#include "readers/line_reader.h"
#include "readers/reader.h"

// The address of a Reader that another file defines.
#define READER(name)              \
    [] {                          \
        extern const Reader name; \
        return &(name);           \
    }()

namespace fovea::readers {

const std::array all_readers{
    READER(archive_reader),     //
    READER(json_lines_reader),  //
    READER(json_reader),        //
    READER(manifest_reader),    //
    READER(xml_reader),         //
};

const Reader* reader_for(const fs::path& file) {
    const std::string extension = content_extension(file);
    for (const Reader* reader : all_readers) {
        if (std::ranges::count(split_list(reader->extensions, " "), extension) > 0) return reader;
    }
    return nullptr;
}

const Reader& reader_for_named(const fs::path& file) {
    if (const Reader* reader = reader_for(file)) return *reader;
    if (!fs::is_regular_file(file)) return *reader_for("pipe.jsonl");
    LineReader lines(open_file(file));
    for (const Reader* reader : all_readers) {
        if (!reader->opening.empty() && lines.peek_content().starts_with(reader->opening)) return *reader;
    }
    return *reader_for("text.csv");
}

}  // namespace fovea::readers

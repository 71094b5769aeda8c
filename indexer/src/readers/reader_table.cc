#include <algorithm>
#include <array>

#include "fovea/error.h"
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
    READER(pdf_reader),         //
    READER(xml_reader),         //
};

const Reader* reader_for(const fs::path& file) {
    const std::string extension = content_extension(file);
    for (const Reader* reader : all_readers) {
        if (std::ranges::count(split_list(reader->extensions, " "), extension) > 0) return reader;
    }
    return nullptr;
}

const Reader* reader_for(const Document& document) {
    const fs::path& file = document.path;
    const Reader* by_name = reader_for(file);
    // A member would have to be unpacked, and a pipe can be read only once.
    std::error_code missing;
    if (document.on_disk() != file || !fs::is_regular_file(file, missing) || is_image(file)) return by_name;
    try {
        constexpr size_t tar_header_bytes = 512;
        const std::string start = read_start(open_file_as_stored(file), tar_header_bytes);
        for (const Reader* reader : all_readers) {
            if (reader != by_name && reader->recognises != nullptr && reader->recognises(file, start))
                return reader;
        }
    } catch (const Error&) {
        return by_name;  // Its reader will say why it cannot be read.
    }
    return by_name;
}

const Reader& reader_for_named(const Document& document) {
    if (const Reader* reader = reader_for(document)) return *reader;
    if (!fs::is_regular_file(document.path)) return *reader_for("pipe.jsonl");
    LineReader lines(open_file(document.path));
    for (const Reader* reader : all_readers) {
        if (!reader->opening.empty() && lines.peek_content().starts_with(reader->opening)) return *reader;
    }
    return *reader_for("text.csv");
}

}  // namespace fovea::readers

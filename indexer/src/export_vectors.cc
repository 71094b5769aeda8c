#include <fmt/format.h>
#include <unicode/unistr.h>

#include <fstream>

#include "fovea/encoder_name.h"
#include "fovea/figure_vectors.h"
#include "fovea/index_vectors.h"
#include "fovea/schema.h"
#include "fovea/shards.h"
#include "fovea/vector_table.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

// Version 1.0 of the format. Its size is fixed, so that it can be written again once the rows are counted.
std::string npy_header(std::string_view type, std::string_view shape) {
    constexpr std::uint16_t text_bytes = 118;
    ByteWriter out;
    out.raw("\x93NUMPY\1\0", 8);
    out.fixed(text_bytes);
    return out.bytes +
           fmt::format("{:{}}\n",
                       fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", type, shape),
                       text_bytes - 1);
}

// NumPy's strings are UTF-32, padded to one length.
std::string npy_strings(const std::vector<std::string>& texts) {
    int longest = 1;
    for (const std::string& text : texts)
        longest = std::max(longest, icu::UnicodeString::fromUTF8(text).countChar32());
    ByteWriter out{npy_header(fmt::format("<U{}", longest), fmt::format("{},", texts.size()))};
    for (const std::string& text : texts) {
        const size_t end = out.bytes.size() + sizeof(std::uint32_t) * longest;
        const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
        for (int i = 0; i < wide.length(); i = wide.moveIndex32(i, 1))
            out.fixed<std::uint32_t>(wide.char32At(i));
        out.bytes.resize(end);
    }
    return std::move(out.bytes);
}

void require_vectors(const Xapian::Database& database, const std::string& name) {
    const auto is_stored = [&](std::string_view set) {
        return database.get_value_freq(Schema().vector_slot(set)) > 0;
    };
    if (is_stored(name)) return;
    std::vector<std::string_view> stored;
    for (const char* set : {picture_vectors, region_vectors, window_vectors, caption_vectors,
                            encoded_text_vectors, encoded_image_vectors, own_vectors}) {
        if (is_stored(set)) stored.emplace_back(set);
    }
    throw RequestError(fmt::format("the index has no vectors called '{}'; it has {}", name,
                                   stored.empty() ? "none" : fmt::to_string(fmt::join(stored, ", "))));
}

}  // namespace

ExportedVectors export_vectors(const fs::path& index, const std::string& name, const fs::path& file,
                               bool first_only) {
    if (file.extension() != ".npy") throw RequestError(fmt::format("{} does not end in .npy", file.string()));
    const Shards shards(index);
    const Xapian::Database& database = shards.combined;
    require_vectors(database, name);

    std::ofstream out(file, std::ios::binary);
    out << npy_header("", "");
    std::vector<std::string> ids;
    ByteWriter boxes;
    Vector first;
    auto id = database.valuestream_begin(Schema().id_slot);
    for (auto value = database.valuestream_begin(Schema().vector_slot(name));
         out && value != Xapian::ValueIterator(); ++value) {
        id.skip_to(value.get_docid());
        if (id == Xapian::ValueIterator()) throw CorruptError("a figure has no id");
        const std::string table = unseal(*value);
        ByteWriter rows;
        for (const auto& [vector, box, is_pointed] : VectorTable(table).all()) {
            if (ids.empty()) first = vector;
            if (vector.model != first.model || vector.values.size() != first.values.size()) {
                throw Error(
                    fmt::format("the vectors of '{}' and '{}' are of different models; 'fovea info' tells "
                                "whether a refresh is unfinished",
                                ids[0], *id));
            }
            for (const std::int8_t coordinate : vector.values)
                rows.real(static_cast<float>(coordinate) / vector.scale);
            for (const float edge : {box.x0, box.y0, box.x1, box.y1}) boxes.real(edge);
            ids.push_back(*id);
            if (first_only) break;
        }
        out << rows.bytes;
    }
    out.seekp(0) << npy_header("<f4", fmt::format("{}, {}", ids.size(), first.values.size())) << std::flush;
    if (!out) throw Error("cannot write " + file.string());

    ExportedVectors exported{ids.size(), first.values.size(), fs::path(file).replace_extension(".ids.npy"),
                             fs::path(file).replace_extension(".boxes.npy")};
    write_file(exported.ids_file, npy_strings(ids));
    write_file(exported.boxes_file, npy_header("<f4", fmt::format("{}, 4", ids.size())) + boxes.bytes);
    return exported;
}

}  // namespace fovea

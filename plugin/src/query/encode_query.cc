#include "query/encode_query.h"

#include <fmt/format.h>

#include "fovea/encoder.h"
#include "fovea/model_files.h"
#include "fovea/own_vectors.h"

namespace fovea {
namespace {

// The text as typed, unless it has filters, fields or exclusions, which an encoder would read as wishes.
std::string words_to_encode(const Search& search) {
    bool is_plain = true;
    std::vector<std::string_view> wanted;
    for (const Reading& reading : search.text.understood) {
        const bool is_wish = !reading.excluded && reading.role != "filter";
        is_plain = is_plain && is_wish && reading.role != "field" && reading.role != "pointed";
        if (is_wish) wanted.push_back(reading.text);
    }
    return is_plain ? search.request.text : fmt::to_string(fmt::join(wanted, " "));
}

bool has_vectors(const Search& search, const char* set) {
    return search.database.get_value_freq(search.index.schema.vector_slot(set)) > 0;
}

// Spares a search by text the loading of an image encoder.
bool is_for_images_alone(const Search& search) {
    std::error_code unreadable;
    const std::filesystem::path folder = ModelSource::stored(search.index.encoder.source).folder();
    return !has_vectors(search, encoded_text_vectors) && is_directory(folder, unreadable) &&
           !exists(folder / "tokenizer.json", unreadable);
}

void add_own_vector(Search& search) {
    const size_t length = own_vector_length(search.database);
    if (length == 0) throw RequestError("the query has an embedding, but no figure of the index has one");
    for (const Xapian::Database& shard : search.index.shards.each) {
        if (const size_t other = own_vector_length(shard); other != 0 && other != length)
            throw Error(fmt::format("the shards' embeddings have {} and {} numbers", length, other));
    }
    search.image.encoded.own.push_back({own_vector(search.request.embedding, length)});
}

void run_encoder(Search& search) {
    const SearchRequest& request = search.request;
    const std::string words = search.text.is_ranked ? words_to_encode(search) : "";
    if (search.index.encoder.empty() || (words.empty() && request.example_pictures.empty())) return;
    std::shared_ptr<const Encoder> encoder;
    try {
        if (request.example_pictures.empty() && is_for_images_alone(search)) return;
        encoder = Encoder::load(search.index.encoder);
    } catch (const Error& error) {
        search.text.notes.push_back(fmt::format("the index's encoder was not used: {}", error.what()));
        return;
    }
    EncodedQuery& encoded = search.image.encoded;
    if (encoder->reads_text() && !words.empty()) encoded.words = {{encoder->encode_query(words)}};
    if (!encoder->reads_images()) return;
    encoded.depicted = encoded.words;
    for (const auto& decode : request.example_pictures) {
        std::vector<Vector>& example = encoded.pictures.emplace_back();
        for (const RgbPicture& picture : decode()) example.push_back(encoder->encode_picture(picture));
    }
}

}  // namespace

void encode_query(Search& search) {
    const SearchRequest& request = search.request;
    const ImageQuery& image = search.image;
    if (image.ranking != Ranking::fused || request.order != Order::relevance || request.sources_only ||
        !image.descriptor.empty()) {
        if (!request.embedding.empty())
            throw RequestError("an embedding needs the fused ranking, by relevance and without a descriptor");
        search.image.encoded = {};
        return;
    }
    if (!request.embedding.empty()) add_own_vector(search);
    if (!request.like.empty() && (!search.index.encoder.empty() || has_vectors(search, own_vectors))) {
        for (const std::string& id : request.like)
            search.image.encoded.add_example(
                search.index.analysis_of(index_format::find_document(search.database, id)));
    }
    run_encoder(search);
}

}  // namespace fovea

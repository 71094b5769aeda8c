// libFuzzer's entry point for the parser that $FOVEA_FUZZ names. A refusal is fine; a crash, a hang or any
// other exception is a finding. scripts/fuzz builds and runs it.
#include <unistd.h>

#include <functional>
#include <map>
#include <memory>

#include "fovea/analysis_bytes.h"
#include "fovea/document.h"
#include "fovea/read_figures.h"
#include "fovea/read_topics.h"
#include "fovea/read_vocabulary.h"
#include "fovea/region_list.h"
#include "fovea/region_source.h"
#include "fovea/sketch.h"
#include "fovea/text_query.h"
#include "fovea/vocabulary_builder.h"
#include "pdf/read_pdf.h"
#include "support/drawn_pdf.h"

using namespace fovea;

namespace {

// The first byte picks the file's ending, and so its reader.
std::filesystem::path as_file(const std::string& bytes, const std::vector<std::string>& endings) {
    std::filesystem::path file = "input-" + std::to_string(getpid()) + endings[bytes[0] % endings.size()];
    write_file(file, bytes.substr(1));
    return file;
}

void fuzz_descriptors(const std::string& bytes) {
    const std::string rest = bytes.substr(1);
    if (bytes[0] % 3 == 0) {
        unserialise_analysis(rest);
    } else if (bytes[0] % 3 == 1) {
        RegionList(rest).nearest(RegionList(rest).descriptors(), {});
    } else if (const VectorTable table(rest); table.rows.size() > 0) {
        const Vector first = table.rows.at(0);
        table.box(table.rows.nearest(first).index);
        SignComparer(first).nearest(Sketch(serialise_sketch(table.all(), table.all())));
        SignComparer(first).nearest(Sketch(rest));
    }
}

void fuzz_source(const std::string& bytes) {
    std::unique_ptr<SignalPostingSource>(RegionPostingSource({Descriptor()}).unserialise(bytes))->serialise();
}

void fuzz_vocabulary(const std::string& bytes) {
    VocabularyBuilder builder;
    read_vocabulary(as_file(bytes, {".tsv", ".obo", ".xml", "-MRCONSO.RRF"}), builder);
    const Vocabulary vocabulary = std::move(builder).compile("");
    for (const ConceptSpan& span : vocabulary.tag(tokenize(bytes))) vocabulary.implied_by(span.number);
}

void fuzz_topics(const std::string& bytes) {
    read_topics(as_file(bytes, {".jsonl", ".tsv", ".xml", ".txt"}));
}

void fuzz_query(const std::string& bytes) {
    static const Vocabularies vocabularies{imaging_lexicon()};
    Xapian::WritableDatabase database(std::string(), Xapian::DB_BACKEND_INMEMORY);
    Xapian::Document document;
    add_figure(document, {.id = "a", .caption = bytes}, {}, vocabularies);
    database.add_document(document);
    Xapian::Enquire enquire(database);
    enquire.set_query(parse_query({bytes}, database, vocabularies).query);
    enquire.get_mset(0, 1);
}

void fuzz_articles(const std::string& bytes) {
    read_figures(
        {as_file(bytes, {".xml", ".csv", ".jsonl", ".json"})},
        {[](SourceFigure&& source) { figure_from_json(figure_to_json(source.figure)); }, [](auto&&...) {}});
}

// Not through read_figures(), whose separate process would hide both the coverage and the crashes.
void fuzz_pdf(const std::string& operators) {
    pdf::contents_of(test::one_figure_article().page().raw(operators).bytes(), pdf::Extent::whole);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const auto fuzz = std::map<std::string, void (*)(const std::string&)>{
        {"descriptors", fuzz_descriptors},
        {"source", fuzz_source},
        {"vocabulary", fuzz_vocabulary},
        {"topics", fuzz_topics},
        {"query", fuzz_query},
        {"articles", fuzz_articles},
        {"pdf", fuzz_pdf}}.at(std::getenv("FOVEA_FUZZ"));
    try {
        if (size > 0) fuzz({data, size});
    } catch (const Error&) {
    }
    return 0;
}

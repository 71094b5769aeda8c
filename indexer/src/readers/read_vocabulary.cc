#include "fovea/read_vocabulary.h"

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/file_tree.h"
#include "readers/vocabulary_formats.h"

namespace fovea {
namespace {

using namespace readers;

fs::path find_umls_table(const fs::path& folder, std::string_view table) {
    for (const fs::path& file : Disk::list(folder.empty() ? "." : folder).files) {
        const std::string name = lower_case(file.filename().native());
        if (name == table || (name.starts_with(table) && content_extension(file) == ".rrf"))
            return folder / file.filename();
    }
    return {};
}

class NameCounter final : public ConceptSink {
  public:
    explicit NameCounter(ConceptSink& sink) : sink_(sink) {}

    void add_name(std::string_view id, std::string_view name, bool preferred) override {
        ++names;
        sink_.add_name(id, name, preferred);
    }
    void add_broader(std::string_view id, std::string_view broader) override {
        sink_.add_broader(id, broader);
    }
    void add_category(std::string_view id, std::string_view category) override {
        sink_.add_category(id, category);
    }

    size_t names = 0;

  private:
    ConceptSink& sink_;
};

}  // namespace

std::vector<fs::path> vocabulary_files(const fs::path& path) {
    const bool is_folder = fs::is_directory(path);
    if (!is_folder && (content_extension(path) != ".rrf" || !fs::exists(path))) return {path};
    const fs::path folder = !is_folder                        ? path.parent_path()
                            : fs::is_directory(path / "META") ? path / "META"
                                                              : path;
    const std::string name = lower_case(path.filename().native());
    const bool is_names = !is_folder && !name.starts_with("mrsty") && !name.starts_with("mrrel");
    std::vector<fs::path> files{is_names ? path : find_umls_table(folder, "mrconso.rrf")};
    if (files[0].empty())
        throw Error(path.string() + ": a UMLS release needs its MRCONSO.RRF, which is not there");
    for (const std::string_view table : {"mrsty.rrf", "mrrel.rrf"}) {
        if (fs::path file = find_umls_table(folder, table); !file.empty()) files.push_back(std::move(file));
    }
    return files;
}

void read_vocabulary(const fs::path& path, ConceptSink& target) {
    NameCounter sink(target);
    for (const fs::path& file : vocabulary_files(path)) {
        if (content_extension(file) == ".rrf") {
            read_umls_table(file, sink);
            continue;
        }
        bool is_xml = false;
        read_lines(file, [&](LineReader& lines) {
            const std::string_view start = lines.peek_content();
            if (start.starts_with('<'))
                is_xml = true;
            else if (content_extension(file) == ".obo" || start.starts_with("format-version:") ||
                     start == "[Term]")
                read_obo(lines, sink);
            else
                read_vocabulary_table(lines, sink);
        });
        if (is_xml) read_mesh_xml(file, sink);
    }
    if (sink.names == 0) throw Error(path.string() + ": it names no concepts");
}

}  // namespace fovea

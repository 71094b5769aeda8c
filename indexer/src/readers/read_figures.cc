#include "fovea/read_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "readers/archive_tree.h"
#include "readers/figure_outlet.h"
#include "readers/line_reader.h"
#include "readers/xml_reader.h"

namespace fovea::readers {
namespace {

constexpr std::string_view pubmed_root = "PubmedArticleSet";

XmlReader::Role figure_roles(std::string_view root, std::string_view element) {
    using enum XmlReader::Role;
    if (element == "article" || element == "PubmedArticle" || element == "Record") return record;
    if (element == "document") return root == "collection" ? record : ordinary;
    return element == "ref" || element == "fulltext" || element == "ReferenceList" ? unwanted : ordinary;
}

/// One argument of read_figures.
struct Input {
    fs::path given, path;

    fs::path shown(const fs::path& file) const {
        return file == path ? given : given / file.lexically_relative(path);
    }
};

/// Calls `visit` with each folder below the input and its files. A link to a folder is followed once.
void walk(const fs::path& folder, const Input& input, std::set<fs::path>& followed,
          const std::function<void(const fs::path&, const std::vector<fs::path>&)>& visit,
          const std::function<void(const fs::path&, const Error&)>& fail) {
    Disk::Listing listing;
    try {
        listing = Disk::list(folder);
    } catch (const Error& error) {
        return fail(folder, error);
    }
    visit(folder, listing.files);
    for (const fs::path& inner : listing.folders) {
        if (std::error_code unreadable; fs::is_symlink(inner, unreadable)) {
            const fs::path target = fs::weakly_canonical(inner, unreadable);
            if (is_below(target, input.path) || is_below(input.path, target) ||
                !followed.insert(target).second)
                continue;
        }
        walk(inner, input, followed, visit, fail);
    }
}

class FigureReading {
  public:
    explicit FigureReading(const FigureHandlers& handlers) : outlet_(handlers) {}

    void run(const std::vector<fs::path>& paths) {
        std::vector<Input> inputs;
        for (const fs::path& given : paths) {
            std::error_code failure;
            const fs::path absolute = fs::absolute(given, failure);
            const bool is_folder = fs::is_directory(fs::status(absolute, failure));
            if (failure)
                outlet_.refuse(given, "cannot read it: " + failure.message());
            else
                inputs.push_back({given, is_folder
                                             ? fs::canonical(absolute)
                                             : fs::canonical(absolute.parent_path()) / absolute.filename()});
        }
        for (const Input& input : inputs) gather_headings(input);
        // Only now is it known which images no document describes.
        std::vector<std::pair<const Input*, fs::path>> image_folders;
        for (const Input& input : inputs) {
            if (!fs::is_directory(input.path)) {
                read_named_file(input);
                continue;
            }
            const size_t before = outlet_.count() + image_folders.size() + pubmed_files_;
            std::set<fs::path> followed;
            walk(
                input.path, input, followed,
                [&](const fs::path& folder, const std::vector<fs::path>& files) {
                    read_documents(disk_, files, input);
                    if (!outlet_.is_described(folder) && std::ranges::any_of(files, is_image))
                        image_folders.emplace_back(&input, folder);
                },
                [&](const fs::path& folder, const Error& error) {
                    outlet_.refuse(input.shown(folder), error.what());
                });
            if (before == outlet_.count() + image_folders.size() + pubmed_files_)
                outlet_.refuse(input.given, nothing_found);
        }
        for (const auto& [input, folder] : image_folders) {
            attempt(input->shown(folder), [&, &from = *input, &in = folder] {
                read_loose_images(disk_, Disk::list(in).files, from);
            });
        }
        if (outlet_.count() == 0 && pubmed_files_ > 0)
            outlet_.refuse(paths[0],
                           "PubMed XML has no figures: it adds MeSH headings to those of other inputs");
    }

  private:
    static constexpr const char* nothing_found = "it holds no articles, manifests or images";

    static bool is_image(const fs::path& file) { return kind_of(file) == FileKind::image; }

    void attempt(const fs::path& shown, const std::function<void()>& read) {
        try {
            read();
        } catch (const Error& error) {
            outlet_.refuse(shown, error.what());
        }
    }

    /// PubMed records may follow the articles that they describe, so they are all read first.
    void gather_headings(const Input& input) {
        const auto gather = [&](const fs::path&, const std::vector<fs::path>& files) {
            for (const fs::path& file : files) {
                if (kind_of(file) != FileKind::xml || disk_.size(file) > limits::xml_bytes) continue;
                std::optional<XmlReader> xml;
                bool is_pubmed = false;
                try {
                    is_pubmed =
                        xml.emplace(open_file(file), figure_roles, limits::xml_bytes).root() == pubmed_root;
                    while (const pugi::xml_node record = is_pubmed ? xml->next() : pugi::xml_node())
                        outlet_.headings.add(record);
                } catch (const Error& error) {
                    // Any other file is refused when its turn comes.
                    if (is_pubmed) outlet_.refuse(origin_of(input.shown(file), xml->line()), error.what());
                }
            }
        };
        std::set<fs::path> followed;
        if (fs::is_directory(input.path))
            walk(input.path, input, followed, gather, [](const fs::path&, const Error&) {});
        else
            gather({}, {input.path});
    }

    void read_named_file(const Input& input) {
        const Document document{disk_, input.path, input.given};
        attempt(input.given, [&] {
            FileKind kind = kind_of(input.path);
            if (kind == FileKind::image) return add_image(document, input.path.parent_path().parent_path());
            if (kind == FileKind::other && !fs::is_regular_file(input.path))
                kind = FileKind::json_lines;  // A pipe.
            if (kind == FileKind::other) {
                LineReader lines(open_file(input.path));
                const std::string_view start = lines.peek_content();
                kind = start.starts_with('<')   ? FileKind::xml
                       : start.starts_with('{') ? FileKind::json_lines
                                                : FileKind::table;
            }
            if (read_document(kind, document, input)) return;
            if (kind == FileKind::xml) throw Error("this XML is not JATS, BioC, PubMed or ImageCLEFmed");
            if (kind == FileKind::json)
                throw Error("this JSON is not BioC; records go one to a line, as JSON Lines");
            throw Error(kind_of(input.path) == FileKind::table
                            ? no_header
                            : "it is not an article, archive, manifest or image of a known format");
        });
    }

    static constexpr const char* no_header =
        "no header row names two of the columns \"id\", \"image\" and \"caption\"";

    /// Articles go first, as they say which of the other files are their supplements.
    void read_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input) {
        std::set<fs::path> attachments;
        std::set<fs::path>* const outer = std::exchange(attachments_, &attachments);
        for (const bool articles : {true, false}) {
            for (const fs::path& file : files) {
                const FileKind kind = kind_of(file);
                if (kind == FileKind::image || kind == FileKind::other ||
                    (kind == FileKind::xml) != articles || attachments.contains(file))
                    continue;
                const Document document{tree, file, input.shown(file)};
                attempt(document.shown, [&] {
                    if (!read_document(kind, document, input) && kind == FileKind::table)
                        throw Error(no_header);
                });
            }
        }
        attachments_ = outer;
    }

    /// False if it turns out to be of no known format.
    bool read_document(FileKind kind, const Document& document, const Input& input) {
        if (kind == FileKind::xml) return read_xml_document(document);
        if (kind == FileKind::json) return read_json_document(document);
        if (kind == FileKind::table) return read_manifest(document, outlet_);
        if (kind == FileKind::archive)
            read_archive(document, input);
        else
            read_json_lines(document, outlet_);
        return true;
    }

    void read_archive(const Document& document, const Input& input) {
        if (&document.tree != &disk_)
            throw Error("an archive within an archive is not read; unpack the outer one");
        const size_t before = outlet_.count();
        ArchiveTree archive(document.path);
        read_documents(archive, archive.files(), input);
        read_loose_images(archive, archive.files(), input);
        outlet_.release();
        if (outlet_.count() == before) throw Error(nothing_found);
    }

    bool read_xml_document(const Document& document) {
        check_size(document.tree.size(document.path), limits::xml_bytes, "an XML file");
        XmlReader xml(document.tree.open(document.path), figure_roles, limits::xml_bytes);
        bool is_known = false;
        try {
            if (xml.root() == pubmed_root) {
                if (&document.tree != &disk_)
                    throw Error("PubMed XML is not read from an archive; give it as a file");
                ++pubmed_files_;
                return true;
            }
            check_unpacked_size(document.path, limits::xml_bytes, "an XML file");
            while (const pugi::xml_node record = xml.next())
                is_known |= add_xml_record(record, document, xml.line());
        } catch (const Error& error) {
            outlet_.refuse(origin_of(document.shown, xml.line()), error.what());
            outlet_.describe(document.path.parent_path());
            return true;
        }
        return is_known;
    }

    bool add_xml_record(pugi::xml_node record, const Document& document, size_t line) {
        if (child_named(record, "figureID")) {
            Figure figure = imageclef_record(record);
            figure.image = document.tree.find_image(document.path.parent_path(),
                                                    figure.image.empty() ? figure.id : figure.image);
            outlet_.add_record(std::move(figure), document, line);
        } else if (record.child("passage")) {
            outlet_.add_article(bioc_article(record), document, line);
        } else if (record.child("figures")) {
            outlet_.add_article(imageclef_article(record), document, line);
        } else if (record.child("front") || record.child("body")) {
            Article article = jats_article(record);
            for (const std::string& name : article.attachments) {
                if (attachments_ != nullptr)
                    attachments_->insert(document.path.parent_path() / fs::path(name).filename());
            }
            outlet_.add_article(std::move(article), document, line);
        } else {
            return false;
        }
        return true;
    }

    bool read_json_document(const Document& document) {
        std::string start(4096, '\0');
        start.resize(document.tree.open(document.path)(start.data(), start.size()));
        if (start.find("\"passages\"") != std::string::npos ||
            start.find("\"documents\"") != std::string::npos) {
            check_unpacked_size(document.path, limits::xml_bytes, "a BioC file");
            const std::string json = read_all(document.tree.open(document.path), limits::xml_bytes,
                                              "a BioC file", document.tree.size(document.path));
            return read_bioc_json(
                json, [&](Article&& article) { outlet_.add_article(std::move(article), document, 0); });
        }
        if (attachments_ != nullptr || !trimmed(start.substr(0, start.find('\n'))).ends_with('}'))
            return false;
        read_json_lines(document, outlet_);
        return true;
    }

    void read_loose_images(FileTree& tree, const std::vector<fs::path>& files, const Input& input) {
        std::vector<fs::path> loose;
        std::ranges::copy_if(files, std::back_inserter(loose), [&](const fs::path& file) {
            return is_image(file) && !outlet_.is_described(file.parent_path());
        });
        for (const fs::path& file : loose)
            add_image({tree, file, input.shown(file)}, input.path.parent_path());
    }

    void add_image(const Document& image, const fs::path& ids_from) {
        outlet_.add_record({.id = image.path.lexically_relative(ids_from), .image = image.path}, image, 0);
    }

    FigureOutlet outlet_;
    Disk disk_;
    std::set<fs::path>* attachments_ = nullptr;  ///< Null unless a folder or an archive is being read.
    size_t pubmed_files_ = 0;
};

}  // namespace
}  // namespace fovea::readers

namespace fovea {

void read_figures(const std::vector<std::filesystem::path>& inputs, const FigureHandlers& handlers) {
    try {
        readers::FigureReading(handlers).run(inputs);
    } catch (const readers::HandlerFailure& failure) {
        std::rethrow_exception(failure.cause);
    }
}

std::filesystem::path resolved_input(const std::filesystem::path& input) {
    namespace fs = std::filesystem;
    std::error_code failure;
    const fs::path absolute = fs::absolute(input, failure);
    return fs::is_directory(absolute, failure)
               ? fs::weakly_canonical(absolute, failure)
               : fs::weakly_canonical(absolute.parent_path(), failure) / absolute.filename();
}

}  // namespace fovea

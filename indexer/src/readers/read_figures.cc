#include "fovea/read_figures.h"

#include <algorithm>
#include <set>

#include "fovea/error.h"
#include "readers/folder_reading.h"
#include "readers/reader.h"

namespace fovea::readers {
namespace {

/// Visits a folder and all below it, in order of name. A link to a folder is followed once.
struct FolderWalk {
    const Input& input;
    std::function<void(const fs::path& folder, const std::vector<fs::path>& files)> visit;
    std::function<void(const fs::path& path, const std::string& cause)> fail = [](auto&, auto&) {};
    /// Asked about each link that leads out of the input.
    std::function<bool(const fs::path& link)> may_follow = [](auto&) { return true; };
    std::set<fs::path> followed;

    void run(const fs::path& folder) {
        Disk::Listing listing;
        try {
            listing = Disk::list(folder);
        } catch (const Error& error) {
            return fail(folder, error.what());
        }
        // An index may lie among its own inputs.
        if (std::ranges::count(listing.files, folder / "iamglass") > 0 && folder != input.path) return;
        for (const auto& [link, cause] : listing.broken_links) fail(link, "cannot follow the link: " + cause);
        visit(folder, listing.files);
        for (const fs::path& inner : listing.folders) {
            if (std::error_code unreadable; fs::is_symlink(inner, unreadable)) {
                const fs::path target = fs::weakly_canonical(inner, unreadable);
                if (is_below(target, input.path) || is_below(input.path, target) || !may_follow(inner) ||
                    !followed.insert(target).second)
                    continue;
            }
            run(inner);
        }
    }
};

/// Goes over the inputs four times: to survey them, to read their documents, then their PDFs, and for the
/// images left over.
class FigureReading {
  public:
    explicit FigureReading(const FigureHandlers& handlers) : outlet_(handlers) {}

    void run(const std::vector<fs::path>& paths) {
        std::vector<Input> inputs;
        for (const fs::path& given : paths) {
            std::error_code failure;
            if (fs::exists(fs::status(given, failure)))
                inputs.push_back({given, resolved_input(given)});
            else
                outlet_.refuse_path(given, resolved_input(given), "cannot read it: " + failure.message());
        }
        for (const Input& input : inputs) survey(input);
        outlet_.survey.editions.settle();
        for (const Input& input : inputs) {
            if (fs::is_directory(input.path))
                read_folder(input);
            else
                read_named_file(input);
        }
        for (auto& [input, files] : last_documents_)
            read_last_documents(disk_, std::move(files), *input, outlet_);
        for (const auto& [input, folder] : image_folders_) {
            try {
                read_loose_images(disk_, Disk::list(folder).files, *input, outlet_);
            } catch (const Error& error) {
                outlet_.refuse_path(input->shown(folder), folder, error.what());
            }
        }
        if (!inputs.empty()) outlet_.finish(inputs[0].given);
    }

  private:
    size_t found() const { return outlet_.count() + last_documents_.size() + image_folders_.size(); }

    void survey(const Input& input) {
        const auto visit = [&](const fs::path&, const std::vector<fs::path>& files) {
            survey_documents(disk_, files, input, outlet_.survey);
        };
        if (fs::is_directory(input.path))
            FolderWalk{input, visit}.run(input.path);
        else if (fs::is_regular_file(input.path) && !is_image(input.path))  // A pipe can be read only once.
            visit({}, {input.path});
    }

    void read_folder(const Input& input) {
        const size_t before = found();
        const auto visit = [&](const fs::path& folder, const std::vector<fs::path>& files) {
            if (std::vector<fs::path> last = read_documents(disk_, files, input, outlet_); !last.empty())
                last_documents_.emplace_back(&input, std::move(last));
            if (!outlet_.described.is_articles(folder) && std::ranges::any_of(files, is_image))
                image_folders_.emplace_back(&input, folder);
        };
        const auto fail = [&](const fs::path& path, const std::string& cause) {
            outlet_.refuse_path(input.shown(path), path, cause);
        };
        const auto may_follow = [&](const fs::path& link) {
            const bool is_stray = outlet_.described.is_inside_article(link, input.path);
            if (is_stray) fail(link, link_leaves_article);
            return !is_stray;
        };
        FolderWalk{input, visit, fail, may_follow}.run(input.path);
        if (before == found()) fail(input.path, nothing_found);
    }

    void read_named_file(const Input& input) {
        const Document document{disk_, input.path, input};
        if (is_image(input.path)) return outlet_.add_loose_image(document);
        try {
            const Reader& reader = reader_for_named(document);
            if (reader.turn == Reader::Turn::last)
                last_documents_.emplace_back(&input, std::vector{input.path});
            else if (!reader.read(document, outlet_))
                throw Error(std::string(reader.other_format));
        } catch (const Error& error) {
            outlet_.refuse(document, 0, error.what());
        }
    }

    FigureOutlet outlet_;
    Disk disk_;
    std::vector<std::pair<const Input*, fs::path>> image_folders_;
    std::vector<std::pair<const Input*, std::vector<fs::path>>> last_documents_;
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
    fs::path absolute = fs::absolute(input, failure);
    // A folder that has gone is still written "folder/".
    while (!absolute.has_filename() && absolute.has_relative_path()) absolute = absolute.parent_path();
    const bool is_folder = fs::is_directory(absolute, failure);
    const fs::path folder = fs::weakly_canonical(is_folder ? absolute : absolute.parent_path(), failure);
    if (failure) return absolute.lexically_normal();
    return is_folder ? folder : folder / absolute.filename();
}

}  // namespace fovea

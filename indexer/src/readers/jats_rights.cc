#include "readers/article.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

/// The elements that the first NLM DTDs had in place of <permissions>.
bool is_bare_statement(std::string_view element) {
    return element == "license" || element.starts_with("copyright-");
}

/// The wording of some rights elements, and the strictest licence that their attributes link to.
struct Statement {
    std::string wording, copyright;
    License linked;
    bool has_other_link = false;

    void add(pugi::xml_node node) {
        const std::string_view name = node.name();
        if (name == "permissions") {
            for (const pugi::xml_node part : node) add(part);
            return;
        }
        const std::string text = node.type() == pugi::node_element ? text_of(node) : "";
        if (!text.empty()) append_sentence(wording, text);
        if (name.starts_with("copyright-")) copyright += ' ' + text;
        if (name != "license") return;
        License own = license_in(node.attribute("href").value());
        has_other_link = has_other_link || (own.name.empty() && !node.attribute("href").empty());
        for (const pugi::xml_node link : node.children("license_ref"))
            own = stricter(own, license_in(text_of(link)));
        // Links within the wording may be to the waiver that covers only the article's data.
        const bool is_settled = !own.name.empty();
        node.find_node([&](pugi::xml_node inner) {
            const License license = license_in(inner.attribute("href").value());
            if (!is_settled || license.name.starts_with("CC BY")) own = stricter(own, license);
            return false;
        });
        if (own.name.empty()) own = license_in(node.attribute("license-type").value());
        linked = stricter(linked, own);
    }
};

}  // namespace

void read_jats_rights(pugi::xml_node meta, Article& article) {
    Statement statement;
    for (const pugi::xml_node part : meta) {
        if (std::string_view(part.name()) == "permissions" || is_bare_statement(part.name()))
            statement.add(part);
    }
    article.license = stricter(statement.linked, license_in(statement.wording + ' ' + statement.linked.url));
    if (article.license.name.empty() && (!statement.wording.empty() || statement.has_other_link))
        article.license = no_open_license;
    // "© The Authors. Published by Elsevier" does not make Elsevier's figures the authors'.
    const std::string& line = statement.copyright;
    article.owners = owners_of(article.shared, line.substr(0, line.find("ublished by")));
}

License jats_rights_on(pugi::xml_node element, const Owners& owners) {
    License result;
    const auto judge = [&](const Statement& statement) {
        const License license = license_of_permissions(statement.wording, statement.linked, owners);
        result =
            stricter(result, license.name.empty() && statement.has_other_link ? no_open_license : license);
    };
    Statement bare;
    for (const pugi::xml_node child : element) {
        const std::string_view name = child.name();
        if (name == "permissions") {
            Statement block;
            block.add(child);
            judge(block);
        } else if (is_bare_statement(name)) {
            bare.add(child);
        } else if (name == "attrib") {
            // Read as a caption is, since it is often no more than a credit or a note.
            const License license = with_notice({"CC0"}, text_of(child), owners);
            if (license.name != "CC0") result = stricter(result, license);
        } else if (name == "sec-meta" || name == "front-stub" || name == "front" || name == "article-meta") {
            result = stricter(result, jats_rights_on(child, owners));
        }
    }
    if (!bare.wording.empty() || !bare.linked.name.empty()) judge(bare);
    return result;
}

}  // namespace fovea::readers

#include "service/web_files.h"

#include <map>

#include "embedded/api_js.h"
#include "embedded/controls_css.h"
#include "embedded/dom_js.h"
#include "embedded/facets_js.h"
#include "embedded/fovea_css.h"
#include "embedded/fovea_js.h"
#include "embedded/hits_css.h"
#include "embedded/icon_svg.h"
#include "embedded/index_html.h"
#include "embedded/page_css.h"
#include "embedded/query_js.h"
#include "embedded/region_picker_js.h"
#include "embedded/region_tools_js.h"
#include "embedded/results_js.h"
#include "embedded/viewer_css.h"
#include "embedded/viewer_js.h"
#include "service/api_tables.h"

namespace fovea::app {

std::optional<Reply> web_file(std::string_view path) {
    constexpr std::string_view script = "text/javascript; charset=utf-8";
    constexpr std::string_view style = "text/css; charset=utf-8";
    static const std::string description = open_api_description();
    static const std::string tables = tables_script();
    static const std::map<std::string_view, std::pair<std::string_view, std::string_view>> files{
        {"/", {embedded::index_html(), "text/html; charset=utf-8"}},
        {"/api/v1/openapi.json", {description, "application/json"}},
        {"/controls.css", {embedded::controls_css(), style}},
        {"/fovea.css", {embedded::fovea_css(), style}},
        {"/hits.css", {embedded::hits_css(), style}},
        {"/page.css", {embedded::page_css(), style}},
        {"/viewer.css", {embedded::viewer_css(), style}},
        {"/icon.svg", {embedded::icon_svg(), "image/svg+xml"}},
        {"/api.js", {embedded::api_js(), script}},
        {"/dom.js", {embedded::dom_js(), script}},
        {"/facets.js", {embedded::facets_js(), script}},
        {"/fovea.js", {embedded::fovea_js(), script}},
        {"/query.js", {embedded::query_js(), script}},
        {"/region_picker.js", {embedded::region_picker_js(), script}},
        {"/region_tools.js", {embedded::region_tools_js(), script}},
        {"/results.js", {embedded::results_js(), script}},
        {"/tables.js", {tables, script}},
        {"/viewer.js", {embedded::viewer_js(), script}},
    };
    const auto found = files.find(path);
    if (found == files.end()) return {};
    return Reply{std::string(found->second.first), found->second.second};
}

}  // namespace fovea::app

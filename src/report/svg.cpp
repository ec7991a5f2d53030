#include "report/svg.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/visible.hpp"

namespace peaks::report {
namespace {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char byte : io::visible(text)) {
    escaped += byte == '&'   ? "&amp;"
               : byte == '<' ? "&lt;"
               : byte == '>' ? "&gt;"
                             : std::string(1, byte);
  }
  return escaped;
}

}  // namespace

Svg::Svg(std::string_view title, std::string_view subtitle) : title_(xml_text(title)) {
  text(margin, 34, title, {.size = 18, .bold = true});
  text(margin, 55, subtitle, {.size = 13, .colour = colour::muted});
}

void Svg::box(double x, double y, double box_width, double height, const char* fill) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)"
                       "\n",
                       x, y, box_width, height, fill);
}

void Svg::line(double x1, double y1, double x2, double y2, const char* stroke, bool dashed) {
  body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}"{}/>)"
                       "\n",
                       x1, y1, x2, y2, stroke,
                       dashed ? R"( stroke-width="1.5" stroke-dasharray="6 4")" : "");
}

void Svg::shape(std::string_view path, const char* fill) {
  body_ += fmt::format("<path d=\"{}\" fill=\"{}\"/>\n", path, fill);
}

void Svg::text(double x, double y, std::string_view text, TextStyle style) {
  body_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" fill="{}" text-anchor="{}"{}>{}</text>)"
      "\n",
      x, y, style.size, style.colour, style.anchor, style.bold ? R"( font-weight="bold")" : "",
      xml_text(text));
}

std::string Svg::finish(double height) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Helvetica, Arial, sans-serif">)"
      "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      width, std::ceil(height), title_, body_);
}

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace peaks::report

// A small canvas for our charts, with one look for all of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peaks::report {

namespace colour {
inline constexpr const char* ink = "#1f2937";
inline constexpr const char* muted = "#6b7280";
inline constexpr const char* grid = "#e5e7eb";
inline constexpr const char* band = "#f6f7f9";
inline constexpr const char* main = "#2563a8";
inline constexpr const char* accent = "#d9730d";
inline constexpr const char* faded = "#b8c0cc";
}  // namespace colour

struct TextStyle {
  int size = 12;
  const char* colour = colour::ink;
  const char* anchor = "start";
  bool bold = false;
};

class Svg {
 public:
  static constexpr double width = 900;
  static constexpr double margin = 24;
  /// Where drawing may start, below the title and the subtitle.
  static constexpr double top = 76;

  Svg(std::string_view title, std::string_view subtitle);

  void box(double x, double y, double box_width, double height, const char* fill);
  void line(double x1, double y1, double x2, double y2, const char* stroke, bool dashed = false);
  void shape(std::string_view path, const char* fill);
  /// `y` is the baseline. Any text is safe.
  void text(double x, double y, std::string_view text, TextStyle style = {});

  std::string finish(double height) const;

 private:
  std::string title_;
  std::string body_;
};

/// The least of 1, 2, 5, 10, 20 and so on, times any power of ten, that is at least `least`.
double round_step(double least);

}  // namespace peaks::report

// The one file that includes CLI11, which is slow to compile.
#include "cli/parse.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "io/suggest.hpp"
#include "io/visible.hpp"
#include "peaks/error.hpp"

namespace peaks::cli {
namespace {

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& things, const std::string& prefix) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(prefix + thing.name);
  return names;
}

Error misuse(const Invocation& call, const std::string& problem, const std::string& hint = "") {
  return Error(problem + (hint.empty() ? "; see " + call.path + " --help" : hint));
}

void require_choice(const Invocation& call, const std::string& label, const std::string& allowed,
                    const std::string& word) {
  const std::vector<std::string> choices = choices_of(allowed);
  if (choices.empty() || std::ranges::count(choices, word) > 0) return;
  throw misuse(call, label + ": expected " + allowed + ", found " + io::excerpt(word),
               io::did_you_mean(word, choices));
}

/// Stores the options among `words` and returns the other words.
std::vector<std::string> take_options(Invocation& call, std::vector<std::string> words) {
  const std::vector<Option>& options = call.command->options;
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  for (const Option& option : options) {
    CLI::Option* added = option.value.empty()
                             ? parser.add_flag("--" + option.name)->disable_flag_override()
                             : parser.add_option("--" + option.name)->expected(1);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->allow_extra_args(false);
  }
  std::ranges::reverse(words);  // as CLI11 wants them
  try {
    parser.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string message = io::visible(error.what());
    const std::size_t missing = message.find(": 1 required");
    throw misuse(call, missing == std::string::npos
                           ? message
                           : message.substr(0, missing) + " needs a value");
  }
  for (const Option& option : options) {
    const std::string flag = "--" + option.name;
    const std::vector<std::string>& values = parser.get_option(flag)->results();
    if (values.size() > 1 && !option.repeatable && !option.value.empty()) {
      throw misuse(call, flag + " is given more than once");
    }
    for (const std::string& value : values) {
      require_choice(call, flag, option.value, value);
      call.arguments.add(option.name, value);
    }
  }
  std::vector<std::string> others = parser.remaining();
  for (const std::string& word : others) {
    if (word.size() < 2 || word[0] != '-') continue;
    const std::string flag = word.substr(0, word.find('='));
    throw misuse(call, "unknown option " + io::excerpt(flag),
                 io::did_you_mean(flag, names_of(options, "--")));
  }
  return others;
}

void take_operands(Invocation& call, std::span<const std::string> words) {
  using Count = Operand::Count;
  for (const Operand& operand : call.command->operands) {
    if (words.empty() && (operand.count == Count::one || operand.count == Count::some)) {
      throw misuse(call, operand.name + " is missing");
    }
    const bool takes_all = operand.count == Count::any || operand.count == Count::some;
    const std::size_t count = takes_all || words.empty() ? words.size() : 1;
    for (const std::string& word : words.first(count)) {
      require_choice(call, operand.name, operand.choices, word);
      call.arguments.add(operand.name, word);
    }
    words = words.subspan(count);
  }
  if (words.empty()) return;
  throw misuse(call, "unexpected argument " + io::excerpt(words[0]),
               "; an example is: " + call.command->examples.at(0));
}

}  // namespace

Invocation parse(const Command& root, std::span<const std::string> words) {
  Invocation call{&root, root.name};
  while (!call.command->subcommands.empty() && !words.empty() && !words[0].starts_with('-')) {
    const std::vector<Command>& known = call.command->subcommands;
    const auto found = std::ranges::find(known, words[0], &Command::name);
    if (found != known.end()) {
      call.command = &*found;
      call.path += " " + found->name;
    } else if (words[0] == "help") {
      call.arguments.add("help", "");
    } else {
      throw misuse(call, "unknown command " + io::excerpt(words[0]),
                   io::did_you_mean(words[0], names_of(known, "")));
    }
    words = words.subspan(1);
  }

  const auto dashes = std::ranges::find(words, "--");
  if (std::any_of(words.begin(), dashes,
                  [](const std::string& word) { return word == "--help" || word == "-h"; })) {
    call.arguments.add("help", "");
  }
  if (call.arguments.has("help")) return call;

  std::vector<std::string> operands = take_options(call, {words.begin(), dashes});
  if (dashes != words.end()) operands.insert(operands.end(), dashes + 1, words.end());
  take_operands(call, operands);
  return call;
}

}  // namespace peaks::cli

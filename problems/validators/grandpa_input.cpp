#include "input_validator.hpp"
#include "judge/grandpa_rules.hpp"

int main() {
  return validate_standard_input(peaks::judge::validate_grandpa);
}

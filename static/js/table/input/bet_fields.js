// The fields that make up a bet, and whether the guest has changed one from what the server put there.
export const BET_FIELDS = "[data-stake], #spots";

export function isEdited(field) {
  return field.matches("select") ? !field.selectedOptions[0]?.defaultSelected : field.value !== field.defaultValue;
}

// Package figure reads numbers and dates as they are printed.
//
// Reading takes two steps, because a text alone may not say what it means:
// 1,234 is a thousand times 1.234, and 03/04/2021 is in March or in April.
// [Parse] and [ParseDate] take a text apart and say which convention it is
// evidence for. The caller weighs that over a column, a table or a document,
// and then asks for the value.
//
// The digits of every script are known, but not numerals such as XII or 十二. A
// range, a bound such as "<5" and a number with a unit of measure are words.
package figure

# Japanese. en.yaml explains the keys.
total: 合計, 総計, 総額, 総数, =計, ご請求額, 請求金額
final: 総合計
subtotal: 小計, 頁計
carried: 次頁繰越, 前頁繰越, 次葉繰越, 前葉繰越, =繰越
opening: 期首, 前期繰越, 前月繰越
closing: 期末, 次期繰越, 次月繰越
balance: 残高, 累計
result: 利益, 損失, 純額, 差引, 差額, 増減
before: 税引前
part: うち, 内訳
tax: 消費税, 税額
discount: 値引
debit: 借方, 出金, 引出, 支払金額, 減少
credit: 貸方, 入金, 預入, 預り金額, 増加
mean: 平均
rate: 率, 指数, 当たり
price: 単価, 価格
share: 構成比, 割合, 比率
points: ポイント
count: 数量, 件数, 人数, 個数, 得票数
id: 番号
code: コード
note: 注記
year: =年度, =年次
date: 日付, 年月日, 時刻
folio: 1 ページ, 1 頁
continued: 続き, つづき, 続く, つづく
ending: =以上, 以下余白
account: 口座
statement: 明細書, 期間
caption: 表
picture: 図
contents: 目次
source: 注, 出典, 出所, 資料
scale: 千円, 万円, 百万円, 億円
currency: 円
date_words: 年, 月, 日
missing: 該当なし
currency_signs: ¥ JPY, 円 JPY
card: クレジットカード, 利用可能枠
refund: 返金
description: 摘要, 品名, 内容
invoice: 請求書, 領収書
paid: お預り, お釣り

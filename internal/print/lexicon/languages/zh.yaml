# Chinese, simplified and traditional. en.yaml explains the keys.
total: 合计, 合計, 总计, 總計, 共计, 共計, 总额, 總額, 总数, 總數, =计
subtotal: 小计, 小計, 本页合计
carried: 承前页, 过次页, 承前頁, 過次頁
opening: 期初, 年初
closing: 期末, 年末
balance: 余额, 餘額, 结余, 結餘, 累计, 累計
result: 利润, 利潤, 净额, 淨額, 净值, 毛利, 差额, 增减, 增減, 变动, 變動, 账面价值
before: 税前, 稅前
part: 其中
tax: 增值税, 税额, 稅額
discount: 折扣
debit: 借方, 支出, 减少, 減少, 减, 減
credit: 贷方, 貸方, 存入, 增加
mean: 平均, 均值
rate: 率, 每股, 指数, 指數
price: 单价, 單價, 价格, 價格
share: 比例, 占比, 佔比, 比重, 百分比
points: 百分点, 百分點
count: 数量, 數量, 人数, 人數, 票数, 股数
id: 序号, 序號, 账号, 帳號, 行次
code: 编号, 編號, 代码, 代碼
note: 附注, 附註
year: =年份, =年度
date: 日期, 时间, 時間
folio: 第 1 页, 第 1 頁
folios: 共 1 页, 共 1 頁
continued: =续, =續, 续表, 續表, 续上表, 续上页, 接上页, 转下页, 接上頁
account: 账号, 帳號, 账户, 帳戶
statement: 对账单, 對帳單, 期间, 期間
caption: 表, 附表
picture: 图, 圖
contents: 目录, 目錄
source: 注, 註, 资料来源, 数据来源, 資料來源
scale: 千元, 万元, 萬元, 百万元, 百萬元, 亿元, 億元
currency: 元, 人民币, 人民幣, 美元, 港元
records: 条记录, 笔交易
date_words: 年, 月, 日
missing: 不适用, 不適用
currency_signs: RMB CNY, 元 CNY, ￥ CNY
card: 信用卡, 信用额度, 最低还款
refund: 退款, 还款
description: 摘要, 名称, 名稱
invoice: 发票, 發票, 收据
paid: 实收, 找零
